package dev.davit.deploy.service;

/** Tries rejected jars again, when something other than the deploy folder has changed. */
public interface SecondChance {
  void retryRejected();
}
