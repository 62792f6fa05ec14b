<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.davit</groupId>
    <artifactId>davit-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>davit-hook-artifact</artifactId>
  <name>Davit artifact hook</name>

  <properties>
    <bundle.compress>true</bundle.compress>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.davit</groupId>
      <artifactId>davit-api</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- Embedded, so nothing that depends on this bundle needs them. -->
    <dependency>
      <groupId>dev.davit</groupId>
      <artifactId>davit-archive</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-compress</artifactId>
      <version>1.28.0</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.tukaani</groupId>
      <artifactId>xz</artifactId>
      <version>1.12</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.airlift</groupId>
      <artifactId>aircompressor</artifactId>
      <version>2.0.3</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.httpcomponents.core5</groupId>
      <artifactId>httpcore5</artifactId>
      <version>5.4.4</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.davit</groupId>
      <artifactId>davit-test-servers</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.davit</groupId>
      <artifactId>davit-testkit</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.sshd</groupId>
      <artifactId>sshd-core</artifactId>
      <version>2.20.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
