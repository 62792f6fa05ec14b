<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.davit</groupId>
    <artifactId>davit-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>davit-driver-exec</artifactId>
  <name>Davit exec driver</name>

  <properties>
    <shim.compiler>cc</shim.compiler>
    <shim.warnings>-Wall -Wextra -Werror</shim.warnings>
    <shim.flags>-O2 -s -fstack-protector-strong -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2</shim.flags>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.davit</groupId>
      <artifactId>davit-api</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.davit</groupId>
      <artifactId>davit-testkit</artifactId>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-launcher</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.davit</groupId>
      <artifactId>davit-test-servers</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>compile-shim</id>
            <phase>compile</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>sh</executable>
              <workingDirectory>src/main/c</workingDirectory>
              <arguments>
                <argument>-c</argument>
                <argument>${shim.compiler} -std=gnu11 ${shim.warnings} ${shim.flags} -o "$0" *.c</argument>
                <argument>${project.build.outputDirectory}/dev/davit/driver/exec/davit-shim</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- A newer compiler's new warning must not stop a user's build. -->
      <id>quick</id>
      <activation>
        <property>
          <name>quick</name>
        </property>
      </activation>
      <properties>
        <shim.warnings>-Wall -Wextra</shim.warnings>
      </properties>
    </profile>
  </profiles>
</project>
