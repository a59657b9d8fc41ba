package dev.inquest.bisect.compiler.probing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.command.Syntax;
import java.nio.file.Path;
import java.util.ArrayList;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdaptationTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = "::",
      quoteCharacter = '"',
      textBlock =
          """
          CLANG :: -c -fsplit-cold-code -O2 :: clang: error: unknown argument: '-fsplit-cold-code' :: -c -O2
          CLANG :: -fa -fb :: clang: error: unknown argument '-fa'; did you mean '-fb'? :: -fb
          CLANG :: -fsanitize=new -fsanitize=address :: clang: error: unsupported argument 'new' to option '-fsanitize=' :: -fsanitize=address
          CLANG :: -mllvm -x=1 -mllvm -y :: clang (LLVM option parsing): Unknown command line argument '-x=1'.  Try: 'clang --help' :: -mllvm -y
          CLANG :: -Xclang -new -g :: error: unknown argument: '-new' :: -g
          CLANG :: -std=gnu++26 :: error: invalid value 'gnu++26' in '-std=gnu++26' :: -std=gnu++2c
          CLANG :: -mnew --target=avr :: clang: error: unsupported option '-mnew' for target 'avr' :: --target=avr
          CLANG :: -O2 :: a.c:1:2: error: invalid value '-O2' :: -O2
          GCC :: --param new=1 --param old=2 :: gcc: error: unrecognized command-line option '--param=new=1' :: --param old=2
          LLC :: -regalloc=new -O2 :: llc: for the --regalloc option: Cannot find option named 'new'! :: -O2
          RUSTC :: -Z new -Zold :: error: unknown unstable option: `new` :: -Zold
          RUSTC :: -Cstrip=new -O :: error: incorrect value `new` for codegen option `strip` - either `none`, `debuginfo`, or `symbols` was expected :: -O
          RUSTC :: --check-cfg x -O :: error: Unrecognized option: 'check-cfg' :: -O
          """)
  void dropsOnlyWhatIsRefused(Compiler compiler, String flags, String complaint, String expected) {
    var toolchain = new Toolchain(compiler, compiler.program(), "1.0", null, 1);
    var compilation = Compilation.of(toolchain, Syntax.POSIX.split(flags), Path.of("a.c"));
    assertThat(Adaptation.withoutRefused(compilation, complaint, new ArrayList<>()).flags())
        .isEqualTo(Syntax.POSIX.split(expected));
  }
}
