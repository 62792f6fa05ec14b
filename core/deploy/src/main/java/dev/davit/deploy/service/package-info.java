/** Keeps the installed bundles in line with the deploy folder. */
@NullMarked
package dev.davit.deploy.service;

import org.jspecify.annotations.NullMarked;
