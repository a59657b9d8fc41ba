package dev.inquest;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

class LayeringTest {
  /** A package may use only those in earlier rows. */
  private static final List<Set<String>> ROWS =
      List.of(
          Set.of("model", "platform"),
          Set.of("binary"),
          Set.of("demangle", "command", "history", "archive"),
          Set.of("text", "ir", "symbols", "source", "reduce"),
          Set.of("dump"),
          Set.of("triage"),
          Set.of("debugger"),
          Set.of("issue"),
          Set.of("bisect"),
          Set.of("cases"),
          Set.of("report"),
          Set.of("workbench"),
          Set.of("cli", "ui"),
          Set.of("app"));

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("dev.inquest");

  @Test
  void packagesUseOnlyEarlierRows() {
    var wrong = new TreeSet<String>();
    for (JavaClass user : CLASSES) {
      for (var dependency : user.getDirectDependenciesFromSelf()) {
        JavaClass used = dependency.getTargetClass().getBaseComponentType();
        if (used.getName().startsWith("dev.inquest.")
            && !layer(used).equals(layer(user))
            && row(used) >= row(user)) {
          wrong.add(user.getName() + " uses " + used.getName());
        }
      }
    }
    assertThat(wrong).isEmpty();
  }

  @Test
  void theClientsReachTheEngineOnlyThroughTheWorkbench() {
    noClasses()
        .that()
        .resideInAnyPackage("dev.inquest.ui..", "dev.inquest.cli..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.inquest.bisect..")
        .check(CLASSES);
  }

  @Test
  void onlyTheWindowSeesJavaFx() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.inquest.ui..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("javafx..")
        .check(CLASSES);
  }

  @Test
  void everyPackageIsCheckedForNulls() {
    assertThat(
            CLASSES.stream()
                .map(JavaClass::getPackage)
                .distinct()
                .filter(p -> !p.isAnnotatedWith(NullMarked.class)))
        .isEmpty();
  }

  private static String layer(JavaClass type) {
    return type.getPackageName().split("\\.")[2];
  }

  private static int row(JavaClass type) {
    return ROWS.indexOf(
        ROWS.stream().filter(row -> row.contains(layer(type))).findFirst().orElseThrow());
  }
}
