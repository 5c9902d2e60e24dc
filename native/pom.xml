<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.gatun</groupId>
    <artifactId>gatun-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>gatun-jolt</artifactId>
  <description>Rigid-body physics that rolls back, on Jolt.</description>

  <properties>
    <argLine>--add-modules jdk.incubator.vector --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow</argLine>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.gatun</groupId>
      <artifactId>gatun-rollback</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.gatun</groupId>
      <artifactId>gatun-replay</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <compilerArgs combine.children="append">
            <!-- Calling native code is this module's job, and the bindings are never edited. -->
            <arg>-Xlint:-restricted</arg>
          </compilerArgs>
        </configuration>
        <executions>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <!-- The tests count allocations, with a module that the library does not need. -->
              <useModulePath>false</useModulePath>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- A jar of the shim and Jolt, for each platform that CMake has installed into build/natives. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <id>natives-linux</id>
            <goals><goal>jar</goal></goals>
            <configuration>
              <classifier>natives-linux</classifier>
              <classesDirectory>build/natives/natives-linux</classesDirectory>
              <skipIfEmpty>true</skipIfEmpty>
            </configuration>
          </execution>
          <execution>
            <id>natives-linux-arm64</id>
            <goals><goal>jar</goal></goals>
            <configuration>
              <classifier>natives-linux-arm64</classifier>
              <classesDirectory>build/natives/natives-linux-arm64</classesDirectory>
              <skipIfEmpty>true</skipIfEmpty>
            </configuration>
          </execution>
          <execution>
            <id>natives-windows</id>
            <goals><goal>jar</goal></goals>
            <configuration>
              <classifier>natives-windows</classifier>
              <classesDirectory>build/natives/natives-windows</classesDirectory>
              <skipIfEmpty>true</skipIfEmpty>
            </configuration>
          </execution>
          <execution>
            <id>natives-macos</id>
            <goals><goal>jar</goal></goals>
            <configuration>
              <classifier>natives-macos</classifier>
              <classesDirectory>build/natives/natives-macos</classesDirectory>
              <skipIfEmpty>true</skipIfEmpty>
            </configuration>
          </execution>
          <execution>
            <id>natives-macos-arm64</id>
            <goals><goal>jar</goal></goals>
            <configuration>
              <classifier>natives-macos-arm64</classifier>
              <classesDirectory>build/natives/natives-macos-arm64</classesDirectory>
              <skipIfEmpty>true</skipIfEmpty>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
