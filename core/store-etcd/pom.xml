<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.davit</groupId>
    <artifactId>davit-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>davit-store-etcd</artifactId>
  <name>Davit store on etcd</name>

  <dependencies>
    <dependency>
      <groupId>dev.davit</groupId>
      <artifactId>davit-store</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.davit</groupId>
      <artifactId>davit-config</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.davit</groupId>
      <artifactId>davit-lifecycle</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.davit</groupId>
      <artifactId>davit-wire</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.davit</groupId>
      <artifactId>davit-test-servers</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <!-- Every store passes the same contract. -->
              <compileSourceRoots>
                <root>${project.basedir}/src/test/java</root>
                <root>${project.basedir}/../store/src/test/java/dev/davit/store/contract</root>
              </compileSourceRoots>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
