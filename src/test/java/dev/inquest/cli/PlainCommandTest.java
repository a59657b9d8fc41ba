package dev.inquest.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Supplier;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class PlainCommandTest {
  @Provide
  Arbitrary<List<String>> arguments() {
    return Arbitraries.of("--short", "--obj", "--obj=a", "-e", "a", "0x10", "@b", "-", "--", "-x")
        .list()
        .ofMaxSize(4);
  }

  @Property(seed = "1", tries = 500)
  void takesArgumentsAsPicocliDoes(@ForAll("arguments") List<String> arguments) {
    for (Supplier<PlainCommand> command :
        List.<Supplier<PlainCommand>>of(DemangleCommand::new, SymbolizeCommand::new)) {
      PlainCommand plain = command.get();
      if (plain.takePlain(arguments)) {
        PlainCommand parsed = command.get();
        new CommandLine(parsed).setExpandAtFiles(false).parseArgs(arguments.toArray(String[]::new));
        assertThat(plain).usingRecursiveComparison().ignoringFields("spec").isEqualTo(parsed);
      }
    }
  }

  @Test
  void coversTheUsualForms() {
    assertThat(new SymbolizeCommand().takePlain(List.of("--obj=a", "0x10"))).isTrue();
    assertThat(new SymbolizeCommand().takePlain(List.of("-e", "a"))).isTrue();
    assertThat(new DemangleCommand().takePlain(List.of("--short"))).isTrue();
  }
}
