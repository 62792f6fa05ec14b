<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.davit</groupId>
    <artifactId>davit-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>davit-hook-csi</artifactId>
  <name>Davit CSI hooks</name>

  <properties>
    <bundle.compress>true</bundle.compress>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.davit</groupId>
      <artifactId>davit-api</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.davit</groupId>
      <artifactId>davit-wire</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.davit</groupId>
      <artifactId>davit-csi-protocol</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.davit</groupId>
      <artifactId>davit-example-csi-plugin</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.davit</groupId>
      <artifactId>davit-test-servers</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.davit</groupId>
      <artifactId>davit-testkit</artifactId>
    </dependency>
  </dependencies>
</project>
