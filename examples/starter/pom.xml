<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>mygame</groupId>
  <artifactId>starter</artifactId>
  <version>1.0-SNAPSHOT</version>

  <properties>
    <gatun.version>0.1.0-SNAPSHOT</gatun.version>
    <maven.compiler.release>25</maven.compiler.release>
    <maven.install.skip>true</maven.install.skip>
    <project.build.outputTimestamp>2026-01-01T00:00:00Z</project.build.outputTimestamp>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.gatun</groupId>
        <artifactId>gatun-bom</artifactId>
        <version>${gatun.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <!-- The rules need only this. -->
    <dependency>
      <groupId>dev.gatun</groupId>
      <artifactId>gatun-rollback</artifactId>
    </dependency>
    <!-- The drawing. -->
    <dependency>
      <groupId>dev.gatun</groupId>
      <artifactId>gatun-frame</artifactId>
    </dependency>
    <!-- The determinism tests. -->
    <dependency>
      <groupId>dev.gatun</groupId>
      <artifactId>gatun-verify</artifactId>
    </dependency>
    <!-- The command line: the player, the editor and the server. -->
    <dependency>
      <groupId>dev.gatun</groupId>
      <artifactId>gatun-host</artifactId>
      <scope>runtime</scope>
      <exclusions>
        <exclusion>
          <groupId>dev.gatun</groupId>
          <artifactId>gatun-examples</artifactId>
        </exclusion>
        <exclusion>
          <groupId>dev.gatun</groupId>
          <artifactId>gatun-processor</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.14.5</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-clean-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
        <configuration>
          <!-- Generates Runners from the record Runner, and so on. -->
          <annotationProcessorPaths>
            <path>
              <groupId>dev.gatun</groupId>
              <artifactId>gatun-processor</artifactId>
              <version>${gatun.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.6.1</version>
        <configuration>
          <argLine>--sun-misc-unsafe-memory-access=allow</argLine>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.5.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-install-plugin</artifactId>
        <version>3.2.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.11.0</version>
        <configuration>
          <!-- ./gatun reads the class path back as file names. -->
          <outputEncoding>${sun.jnu.encoding}</outputEncoding>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- If Maven runs on an older Java, this finds a JDK 25 among those installed. -->
    <profile>
      <id>older-java</id>
      <activation>
        <jdk>(,25)</jdk>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-toolchains-plugin</artifactId>
            <version>3.2.0</version>
            <executions>
              <execution>
                <goals>
                  <goal>select-jdk-toolchain</goal>
                </goals>
                <configuration>
                  <version>[25,26)</version>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
