<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.davit</groupId>
    <artifactId>davit-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <!-- webhook/ is a project of its own, which an integration test builds and tests. This lints it. -->
  <artifactId>davit-example-lint</artifactId>
  <name>Davit's checks of the webhook example</name>

  <properties>
    <skipTests>true</skipTests>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.davit</groupId>
      <artifactId>davit-api</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.davit</groupId>
      <artifactId>davit-testkit</artifactId>
    </dependency>
  </dependencies>

  <build>
    <sourceDirectory>webhook/src/main/java</sourceDirectory>
    <testSourceDirectory>webhook/src/test/java</testSourceDirectory>
  </build>
</project>
