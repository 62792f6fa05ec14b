<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.davit</groupId>
  <artifactId>davit-@kind@-archetype</artifactId>
  <version>@version@</version>
  <name>A project for a Davit @kind@</name>
</project>
