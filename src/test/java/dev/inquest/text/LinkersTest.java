package dev.inquest.text;

import static dev.inquest.text.Reads.reads;

import org.junit.jupiter.api.Test;

class LinkersTest {
  @Test
  void twoLinksAreTwoFailures() {
    reads(
        """
        a.o:a.c:(.text+0x5): undefined reference to `hoist'
        collect2: error: ld returned 1 exit status
        b.o:b.c:(.text+0x5): undefined reference to `reef'
        b.o:b.c:(.text+0x9): more undefined references to `reef' follow
        /usr/bin/ld: b.o: undefined reference to symbol 'cos@@GLIBC_2.2.5'
        """,
        "link-error ld: undefined reference to `hoist' {hoist}",
        "link-error ld: undefined reference to `reef' {reef; cos@@GLIBC_2.2.5}");
  }

  @Test
  void applesLinkerPrintsItsStackBeforeItsAssertion() {
    reads(
        """
        0  0x100dbf648  __assert_rtn + 72
        1  0x100cf3fac  ld::Rig::hoist(int) const (.cold.3) + 0
        2  0x18df0d950  _dispatch_client_callout2 + 20
        A linker snapshot was created at:
        \t/tmp/sail.ld-snapshot
        ld: Assertion failed: (mast != 0), function hoist, file Rig.cpp, line 13.
        clang: error: linker command failed with exit code 1 (use -v to see invocation)
        """,
        "compiler-crash ld: Assertion failed: (mast != 0) @Rig.cpp:13 [__assert_rtn,"
            + " ld::Rig::hoist(int) const (.cold.3), _dispatch_client_callout2]");
  }

  @Test
  void parallelJobsKeepTheirOwnSymbols() {
    reads(
        """
        1>a.obj : error LNK2001: unresolved external symbol hoist
        2>b.obj : error LNK2001: unresolved external symbol tack
        1>a.obj : error LNK2001: unresolved external symbol reef
        1>a.exe : fatal error LNK1120: 2 unresolved externals
        2>b.exe : fatal error LNK1120: 1 unresolved externals
        """,
        "link-error link: LNK2001: unresolved external symbol hoist {hoist; reef}",
        "link-error link: LNK2001: unresolved external symbol tack {tack}");
  }

  @Test
  void insideRustcsNoteAndWithTheBacktickEaten() {
    reads(
        """
        error: linking with `cc` failed: exit status: 1
          = note: /usr/bin/ld: a.o: in function main':
                  a.rs:(.text+0x5): undefined reference to hoist'
                  collect2: error: ld returned 1 exit status
        """,
        "link-error ld: undefined reference to `hoist' {hoist}");
  }

  @Test
  void translatedAndFromTheErrorList() {
    reads(
        """
        Error\tLNK1120\t5 unresolved externals\tsail\tC:\\sail.exe\t1
        Error\tLNK2019\tunresolved external symbol _hoist@4 referenced in function _main\tsail\tC:\\a.obj\t1

        Severity\tCode\tDescription
        a.obj : error LNK2019: Verweis auf nicht aufgelöstes externes Symbol ""void __cdecl reef(void)" (?reef@@YAXXZ)" in Funktion "main".
        a.obj : error LNK2019: symbole externe non résolu tack référencé dans la fonction main
        错误\tLNK2019\t无法解析的外部符号 "int gybe" (?gybe@@3HA)，函数 main 中引用了该符号\tsail
        오류\tLNK2019\tluff"int __cdecl run(void)" (?run@@YAHXZ) 함수에서 참조되는 확인할 수 없는 외부 기호
        """,
        "link-error link: LNK2019: unresolved external symbol _hoist@4 {_hoist@4; void __cdecl"
            + " reef(void); tack; int gybe; luff}");
    reads(
        "a.c:(.text+0x5) : référence indéfinie vers « hoist »",
        "link-error ld: undefined reference to `hoist' {hoist}");
  }

  @Test
  void applesNewLinkerAndItsDuplicates() {
    reads(
        """
        ld: Undefined symbols:
          sail::hoist(int), referenced from:
              _main in main.o
        clang: error: linker command failed with exit code 1 (use -v to see invocation)
        duplicate symbol '_reef' in:
            /tmp/a.o
            /tmp/libb.a[3](b.o)
        ld: 1 duplicate symbols
        """,
        "link-error ld: Undefined symbols {sail::hoist(int)}",
        "link-error ld: duplicate symbol _reef {_reef}");
  }

  @Test
  void aTallyAloneStillSaysThatALinkFailed() {
    reads("ld: 154 duplicate symbols for architecture arm64", "link-error: 154 duplicate symbols");
  }

  @Test
  void lldsRelatives() {
    reads(
        "wasm-ld: error: a.o: undefined symbol: hoist",
        "link-error lld: undefined symbol: hoist {hoist}");
    reads(
        "mold: error: duplicate symbol: a.o: b.o: reef",
        "link-error mold: duplicate symbol: reef {reef}");
    reads(
        "./a: symbol lookup error: ./a: undefined symbol: _Z4reefv",
        "link-error: undefined symbol: _Z4reefv {reef()}");
  }

  @Test
  void lldsHintsDoNotEndTheLink() {
    reads(
        """
        ld.lld: error: undefined symbol: vtable for Sail
        >>> referenced by a.cpp
        >>>               a.o:(Sail::Sail())
        >>> the vtable symbol may be undefined because the class is missing its key function (see https://lld.llvm.org/missingkeyfunction)

        ld.lld: error: undefined symbol: hoist
        >>> referenced by a.cpp
        >>> did you mean: hoist(int)
        >>> defined in: b.o
        """,
        "link-error lld: undefined symbol: vtable for Sail {vtable for Sail; hoist}");
  }

  @Test
  void aMissingLibraryFailsALink() {
    reads(
        """
        /usr/bin/ld: cannot find -lsail: No such file or directory
        /usr/bin/ld: cannot find -lmast
        collect2: error: ld returned 1 exit status
        """,
        "link-error ld: cannot find -lsail: No such file or directory");
    reads(
        """
          = note: rust-lld: error: unable to find library -lsail
        """,
        "link-error lld: unable to find library -lsail");
    reads(
        """
        ld: warning: search path '/opt/x' not found
        ld: library 'sail' not found
        """,
        "link-error ld: library 'sail' not found");
    reads(
        """
        2>LINK : fatal error LNK1181: cannot open input file 'sail.lib'
        """,
        "link-error link: LNK1181: cannot open input file 'sail.lib'");
  }

  @Test
  void soDoesARelocationOrAnyOtherErrorOfTheLinker() {
    reads(
        """
        a.o:(.text+0x4): relocation truncated to fit: R_AARCH64_CALL26 against `reef'
        """,
        "link-error ld: relocation truncated to fit: R_AARCH64_CALL26 against `reef'");
    reads(
        """
        ld.lld: error: a.o:(function f: .text+0x9): relocation R_X86_64_32 out of range: 5 is not in [0, 4]
        >>> referenced by a.c
        """,
        "link-error lld: relocation R_X86_64_32 out of range: 5 is not in [0, 4]");
    reads(
        """
        /usr/bin/ld: a.o: file format not recognized
        collect2: error: ld returned 1 exit status
        """,
        "link-error ld: a.o: file format not recognized");
    reads(
        """
        /usr/bin/ld: warning: a.o: missing .note.GNU-stack section
        ld: mode elf_x86_64
        world: error: none
        """);
  }

  @Test
  void otherErrorsGiveWayToSymbolsAndCrashes() {
    reads(
        """
        /usr/bin/ld: a.o: relocation R_X86_64_PC32 against undefined symbol `reef' can not be used
        a.c:(.text+0x5): undefined reference to `reef'
        /usr/bin/ld: final link failed: bad value
        """,
        "link-error ld: undefined reference to `reef' {reef}");
    reads(
        """
        a.obj : error LNK2001: unresolved external symbol reef
        a.dll : fatal error LNK1120: 1 unresolved externals
        LINK : fatal error LNK1104: cannot open file 'a.lib'
        """,
        "link-error link: LNK2001: unresolved external symbol reef {reef}");
    reads(
        """
        lto1: internal compiler error: Segmentation fault
        /usr/bin/ld: error: lto-wrapper failed
        collect2: error: ld returned 1 exit status
        """,
        "compiler-crash gcc: Segmentation fault");
  }

  @Test
  void loadersAndTheKernelsModules() {
    reads(
        """
        dyld[41]: Symbol not found: _reef
          Referenced from: /opt/sail
          Expected in: /opt/libmast.dylib
        zsh: abort      ./sail
        """,
        "link-error: undefined symbol: _reef {_reef}");
    reads(
        """
        ./sail: /lib/libc.so.6: version `GLIBC_2.99' not found (required by ./sail)
        """,
        "link-error: version `GLIBC_2.99' not found");
    reads(
        """
        ./sail: symbol reef, version MAST_2 not defined in file libmast.so.2 with link time reference
        """,
        "link-error: undefined symbol: reef {reef}");
    reads(
        """
        ERROR: modpost: "reef" [drivers/sail.ko] undefined!
        """,
        "link-error ld: undefined reference to `reef' {reef}");
  }

  @Test
  void aLinkerThatDiedIsNotItsDriver() {
    reads(
        """
        $ clang++ a.o -fuse-ld=lld -o sail
        clang++: error: unable to execute command: Bus error
        clang++: error: linker command failed due to signal (use -v to see invocation)
        """,
        "compiler-crash lld: Bus error");
    reads(
        """
        error: linking with `rust-lld` failed: signal: 11 (SIGSEGV)
        """,
        "compiler-crash lld: signal: 11 (SIGSEGV)");
    reads(
        """
        emcc: error: '/sdk/bin/wasm-ld @a.rsp' failed (received SIGABRT (-6))
        """,
        "compiler-crash lld: SIGABRT");
  }
}
