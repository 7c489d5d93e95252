package dev.squall;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static java.util.Map.entry;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final String ROOT = "dev.squall.";
    private static final Set<String> ALL_BUT_ENGINES =
            Set.of("qp", "engine", "admm", "ipm", "solver", "mpc", "io", "interop.tornado", "cli", "demo");

    /** What each package may use. A subpackage that is not listed counts as its parent. */
    private static final Map<String, Set<String>> MAY_USE = Map.ofEntries(
            entry("qp", Set.of()),
            entry("engine", Set.of("qp")),
            entry("engine.cpu", Set.of("engine", "qp")),
            entry("engine.tornado", Set.of("engine", "qp")),
            entry("interop.tornado", Set.of("engine.tornado", "solver", "mpc", "engine", "qp")),
            entry("admm", Set.of("engine", "qp")),
            entry("ipm", Set.of("engine", "qp")),
            entry("solver", Set.of("admm", "ipm", "engine", "qp")),
            entry("mpc", Set.of("solver", "engine", "qp")),
            entry("io", Set.of("qp", "mpc")),
            entry("cli", ALL_BUT_ENGINES),
            entry("demo", ALL_BUT_ENGINES));

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(location -> !location.contains("/test-classes/"))
            .withImportOption(new ImportOption.DoNotIncludeJars())
            .importPackages("dev.squall");

    @Test
    void everyClassLiesInAListedPackage() {
        String[] listed =
                MAY_USE.keySet().stream().map(part -> ROOT + part + "..").toArray(String[]::new);
        classes().should().resideInAnyPackage(listed).check(PRODUCT);
    }

    @Test
    void packagesUseOnlyWhatTheTableAllows() {
        List<String> forbidden = PRODUCT.stream()
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .filter(dependency -> !isAllowed(dependency))
                .map(Dependency::getDescription)
                .toList();
        assertEquals(List.of(), forbidden);
    }

    @Test
    void onlyTheTornadoPackagesImportTornadoVm() {
        noClasses()
                .that()
                .resideOutsideOfPackages(ROOT + "engine.tornado..", ROOT + "interop.tornado..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("uk.ac.manchester.tornado..")
                .check(PRODUCT);
    }

    @Test
    void theLibraryNeedsNoneOfTheCommandLinesDependencies() {
        noClasses()
                .that()
                .resideOutsideOfPackages(ROOT + "cli..", ROOT + "demo..", ROOT + "io..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("picocli..", "com.fasterxml..", "us.hebi..", "org.apache.commons..", "org.knowm..")
                .check(PRODUCT);
    }

    private static boolean isAllowed(Dependency dependency) {
        String from = part(dependency.getOriginClass());
        String to = part(dependency.getTargetClass());
        return to.isEmpty()
                || to.equals(from)
                || MAY_USE.getOrDefault(from, Set.of()).contains(to);
    }

    private static String part(JavaClass type) {
        return MAY_USE.keySet().stream()
                .filter(part -> (type.getPackageName() + ".").startsWith(ROOT + part + "."))
                .max(Comparator.comparingInt(String::length))
                .orElse("");
    }
}
