<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.mcx</groupId>
    <artifactId>mcx</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>mcx-udf</artifactId>
  <description>SQL functions over cached tables, and the masking rules.</description>

  <properties>
    <maven.compiler.release>8</maven.compiler.release>
    <!-- The tests show what fits a small worker. -->
    <test.heap>256m</test.heap>
  </properties>

  <dependencies>
    <dependency>
      <groupId>com.aliyun.odps</groupId>
      <artifactId>odps-sdk-udf</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
