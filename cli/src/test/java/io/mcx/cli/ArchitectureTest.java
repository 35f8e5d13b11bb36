package io.mcx.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.Architectures;
import com.tngtech.archunit.library.GeneralCodingRules;
import com.tngtech.archunit.library.dependencies.SlicesRuleDefinition;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses MCX =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("io.mcx");

  @Test
  void modulesDependOnlyAlongTheArrows() {
    Architectures.layeredArchitecture()
        .layer("cli")
        .definedBy("io.mcx.cli..")
        .layer("loader")
        .definedBy("io.mcx.loader..")
        .layer("export")
        .definedBy("io.mcx.export..")
        .layer("local")
        .definedBy("io.mcx.local..")
        .layer("client")
        .definedBy("io.mcx.client..")
        .layer("masking")
        .definedBy("io.mcx.masking..")
        .layer("udf")
        .definedBy("io.mcx.udf..")
        .whereLayer("cli")
        .mayNotBeAccessedByAnyLayer()
        .whereLayer("udf")
        .mayNotBeAccessedByAnyLayer()
        .whereLayer("loader")
        .mayOnlyBeAccessedByLayers("cli")
        .whereLayer("export")
        .mayOnlyBeAccessedByLayers("cli")
        .whereLayer("local")
        .mayOnlyBeAccessedByLayers("cli")
        .whereLayer("client")
        .mayOnlyBeAccessedByLayers("cli", "loader", "export")
        .whereLayer("masking")
        .mayOnlyBeAccessedByLayers("udf", "export")
        .check(MCX);
    SlicesRuleDefinition.slices()
        .matching("io.mcx.local.(*)..")
        .should()
        .beFreeOfCycles()
        .check(MCX);
  }

  @Test
  void eachLibraryStaysInItsPackage() {
    Map.of(
            "org.apache.parquet..",
            "io.mcx.loader..",
            "org.h2..",
            "io.mcx.local.engine..",
            "com.alibaba.druid..",
            "io.mcx.local.sql..",
            "org.bouncycastle..",
            "io.mcx.export.destination..",
            "picocli..",
            "io.mcx.cli..")
        .forEach(
            (library, owner) ->
                noClasses()
                    .that()
                    .resideOutsideOfPackage(owner)
                    .should()
                    .dependOnClassesThat()
                    .resideInAPackage(library)
                    .check(MCX));
  }

  @Test
  void onlyTheCommandAndADriversProcessPrint() {
    noClasses()
        .that()
        .resideOutsideOfPackage("io.mcx.cli..")
        .and()
        .doNotHaveSimpleName("DriverMain")
        .should(GeneralCodingRules.ACCESS_STANDARD_STREAMS)
        .check(MCX);
  }
}
