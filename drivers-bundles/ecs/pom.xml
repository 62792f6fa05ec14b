<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.davit</groupId>
    <artifactId>davit-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>davit-driver-ecs</artifactId>
  <name>Davit ECS driver</name>

  <properties>
    <bundle.compress>true</bundle.compress>
    <aws.version>2.59.7</aws.version>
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
      <scope>test</scope>
    </dependency>
    <!-- Embedded, so nothing that depends on this bundle needs them. -->
    <dependency>
      <groupId>software.amazon.awssdk</groupId>
      <artifactId>ecs</artifactId>
      <version>${aws.version}</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>software.amazon.awssdk</groupId>
          <artifactId>apache-client</artifactId>
        </exclusion>
        <exclusion>
          <groupId>software.amazon.awssdk</groupId>
          <artifactId>apache5-client</artifactId>
        </exclusion>
        <exclusion>
          <groupId>software.amazon.awssdk</groupId>
          <artifactId>netty-nio-client</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>software.amazon.awssdk</groupId>
      <artifactId>url-connection-client</artifactId>
      <version>${aws.version}</version>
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
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <environmentVariables>
            <AWS_EC2_METADATA_DISABLED>true</AWS_EC2_METADATA_DISABLED>
          </environmentVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
