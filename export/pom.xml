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
  <artifactId>mcx-export</artifactId>
  <description>Exports tables and queries to text and Excel.</description>

  <dependencies>
    <dependency>
      <groupId>io.mcx</groupId>
      <artifactId>mcx-client</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.mcx</groupId>
      <artifactId>mcx-udf</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>commons-io</groupId>
      <artifactId>commons-io</artifactId>
    </dependency>
    <!-- Of 2023: the earliest release with inline strings. Before it, every distinct string stays in memory. -->
    <dependency>
      <groupId>org.dhatim</groupId>
      <artifactId>fastexcel</artifactId>
      <version>0.15.1</version>
    </dependency>
    <dependency>
      <groupId>org.bouncycastle</groupId>
      <artifactId>bcpg-jdk18on</artifactId>
      <version>1.71</version>
    </dependency>
    <!-- mcx signs with the key that it is given, so it needs none of the RAM and KMS clients. -->
    <dependency>
      <groupId>com.aliyun.oss</groupId>
      <artifactId>aliyun-sdk-oss</artifactId>
      <version>3.15.1</version>
      <exclusions>
        <exclusion>
          <groupId>com.aliyun</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.codehaus.jettison</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <!-- The OSS client reads error replies with JAXB, which Java 11 no longer has. -->
    <dependency>
      <groupId>org.glassfish.jaxb</groupId>
      <artifactId>jaxb-runtime</artifactId>
      <version>2.3.6</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>
</project>
