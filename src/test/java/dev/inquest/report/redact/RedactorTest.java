package dev.inquest.report.redact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.platform.Identity;
import dev.inquest.report.redact.Redactor.Form;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class RedactorTest {
  private static final Identity NOBODY = new Identity("", "", "");

  /** What is between the marks must go, and all else must stay. */
  private static final String PRIVATE =
      """
      /home/«alice»/src/a.c:10
      clang -I/home/«alice»/include -L/Users/«bob.k»/lib --sysroot=/usr/home/«carol»
      C:\\Users\\«alice»\\a.cpp and c:\\users\\«bob»\\b.cpp
      "C:\\\\Users\\\\«alice»\\\\a.cpp" C:\\\\\\\\Users\\\\\\\\«bob»\\\\\\\\b.cpp
      C:\\Users\\«John Smith»\\AppData, by «John»
      C:/Users/«john smith»/a.c
      USERPROFILE=C:\\Users\\«John Smith»
      C:\\Users\\«JOHNSM~1»\\AppData C:\\Users\\«O'Brien»\\x
      C:\\Documents and Settings\\«alice»\\x
      /Users/«John\\ Smith»/x file:///C:/Users/«John%20Smith»/x
      /mnt/c/Users/«alice»/x /cygdrive/c/Users/«bob»/x /c/Users/«carol»/x
      \\\\wsl$\\Ubuntu\\home\\«alice»\\x \\Device\\HarddiskVolume3\\Users\\«bob»\\x
      "path" : "\\/Users\\/«alice»\\/Library"
      q=%2Fhome%2F«alice»%2Fx C%3A%5CUsers%5C«bob»%5Cx
      !DIFile(directory: "C:\\5CUsers\\5C«alice»\\5Csrc")
      /home/«jörg»/x /home/«张伟»/x c"/home/«jos\\C3\\A9»/x"
      /var/home/«alice»/x /export/home/«bob»/x /home2/«carol» /home/d/«dave»/x ~«erin»/x
      ../../home/«alice»/x obj/CMakeFiles/a.dir/sub/dir/home/«bob»/a.o
      cd /home/«alice» && ls lib/x
      /home/«alice»/a then /scratch/«alice»/b, /tmp/«alice»-build/c and owner «Alice».
      /home/«mark»/a /scratch/«mark»/b failed to mark the register
      /home/«build»/llvm/build/bin/clang: build stopped
      /home/«llvm»/llvm-project/llvm/lib/IR/Verifier.cpp llvm::Function
      /home/«stack»/a Stack dump: /home/«pass»/b Running pass on function
      /home/«CORP»/«alice»/x /home/local/«AD»/«bob»/x /home/«CORP»\\«carol»/x /home/staff/«dave»/x
      /etc/profiles/per-user/«alice»/bin /afs/example.org/user/b/«bob»/x /u/«carol»/x
      /media/«storage»/disk/a.c has no storage
      PS C:\\Users\\«John Smith»> cl; C:\\Users\\«bob»\\OneDrive - «Acme Corp»\\x
      ┌──(«alice»㉿«devbox»)-[~/x]
      «alice» at «devbox» in ~/src on main
      «devbox»:~/src$ make
      -rw-r--r-- 1 «alice» «alice» 1234 Jan  1 10:00 a.c
      -DBUILD_USER=«alice» -DBUILD_HOST=\\"«devbox»\\" PGUSER=«bob» ssh-remote+«nas01»/x
      setenv MY_SECRET «abc»; setx API_TOKEN «def»; set(API_KEY "«ghi»")
      ENV SERVICE_TOKEN «abc»
      Server=db;User Id=«alice»;Pwd=«hunter»;Timeout=3
      signtool sign /f a.pfx /p «hunter» a.exe
      /private/var/tmp/_bazel_«alice»/1234
      «alice»@«devbox»:~/src$ make on «devbox»
      [«alice»@«devbox» src]$ make
      «alice»@«devbox» src % make
      «alice»@«DESKTOP-1A2B3C4» MINGW64 ~
      «Alices-MacBook-Pro»:src «alice»$ make
      ssh -p 22 «alice»@«build7.example.org» uptime
      USER=«alice» HOSTNAME=«devbox» built by «alice»@«devbox»
      /home/«alice»/x was built by «alice»@«devbox», and «devbox» is slow
      COMPUTERNAME=«WKS-042»
      Hostname: «devbox»
      UID: 1000 («alice»)
      Linux «devbox» 6.1.0-18-amd64 #1 SMP
      Jan  3 10:11:12 «devbox» shop[412]: aborted
      -I\\\\«fileserver»\\share\\include and \\\\\\\\«nas01»\\\\sdk
      https://«ci.corp.example.com»/job/1 http://«10.1.2.3»:8080/ «192.168.1.20»
      Reported-by: Alice <«alice.k+llvm@example.co.uk»>, «b@example.com».
      mailto:«alice%40example.com»
      https://«alice»:«p@ss:w0rd»@git.example.com/x.git
      postgres://«svc_ro»:«hunter2»@db.example.com:5432/x redis://:«hunter3»@cache/0
      curl -u «alice»:«hunter2» https://example.com/?access_token=«abcd»&page=2&sig=«Zm9v%2B»
      -DAPI_KEY=«abc123» -DDB_PASSWORD:STRING=«hunter2» /DSECRET=«s3» -D AUTH_TOKEN=«xyz»
      -DTOKEN=\\"«a b c»\\" -DPASSWORD='"«x y»"' "-DCLIENT_SECRET=«a b»" -DapiKey="«q»"
      GITHUB_TOKEN=«abc» DB_PASS=«xyz» MYSQL_PWD=«pw1» PGPASSWORD=«pw2» make
      export AWS_SECRET_ACCESS_KEY="«wJalr/K7MDENG+bPx»"
      $env:NPM_TOKEN = '«abc»'
      aws_secret_access_key = «wJalrK7MDENG»
        CARGO_REGISTRY_TOKEN: «abcdef»
      {"password": "«hun\\"ter»", "api_key":"«k»", "token": "«a1b2c3d4e5»"}
      --token «abc» --password=«def» --api-key '«g h»'
      Server=db;Password=«hunter2»;Timeout=3
      Authorization: Bearer «abc.def-ghi»
      X-Api-Key: «abcdef»
      Cookie: «a=b; c=d»
      #1 login (password=0x5555 "«hunter2»", n=3) at a.c:1
      #1 f (password=password@entry=0x5555 "«hunter2»", sig=sig@entry=6) at a.c:1
        db_password: «correct horse battery»
      PASSWORD=«a\\ b» make /p:SigningPassword=«c» -Wp,-DCI_TOKEN_2=«d» TOKEN_PROD=«a1b2c3d4e5»
      sshpass -p «hunter2» ssh x; docker login -u x -p «hunter3»; mysql -u x -p«hunter4»
      <password>«hunter2»</password> machine x login y password «hunter3»
      Host: «devbox»
      User: «alice»
      -DLICENSE_KEY=«Zx81Qw77» was printed as 'Zx' and '«Zx81Qw77»'
      «ghp_» «github_pat_» «glpat-» «xoxb-» «sk-1» «npm_» «hf_» «AIza» «sk_live_»
      «AKIAABCDEFGHIJKLMNOP» «eyJhbGciOiJI.eyJzdWIiOiIx.c2lnbmF0dXJl»
      https://hooks.slack.com/services/«T000/B000/XXXX»
      """;

  private static final String PUBLIC =
      """
      ?readFile@Actions@?A0x8C4B31D0@@UEAA?AV?$unique_ptr@VBuffer@llvm@@PEBUToken@ninja@@@Z.cold.1
      call void @"?f@@YAXHH@Z.cold.1"(ptr %NewBufOrErr, token %51)
      memcpy@plt __libc_start_main@@GLIBC_2.34 puts@GLIBC_2.2.5 _WinMain@16 foo@GOTPCREL(%rip)
      #0 f (this=this@entry=0x1, key=0x7ffd1234, token=..., session=0x5555aaaa0) at a.c:1
      {closure@main.rs:3:5} [closure@src/lib.rs:1:1] llvm@15/bin icon@2x.png getty@tty1.service
      git@github.com:llvm/llvm-project.git https://github.com/users/example/projects
      error: unexpected token: identifier; expected token = comma; duplicate key: name
      Token { kind: Ident, token: Ident("x") } key=value pass=instcombine
      -fmax-tokens=1000 -msign-return-address-key=a_key --passes=licm -Rpass=inline -fpass-plugin=a.so
      -DLLVM_ENABLE_NEW_PASS_MANAGER=ON -DHAVE_GETPASS=1 -DKEY_SIZE=4096 -DKEY=int -DUSE_AUTH=yes
      -DKEY_ENTER=4096 -DTOKEN_EOF=65535 SIG_DFL=handler HOST=x86_64-unknown-linux-gnu
      Host: aarch64-linux-gnu
      -DBUILD_HOST=ON BUILD_HOST=x86_64-linux-gnu CC_FOR_HOST=gcc CONFIG_DEBUG_USER=y
      /data/data/com.termux/files/home/src/a.c /srv/home/main.c frameworks/av/media/codec/a.cpp
      set(KEY_SIZE 4096) set(USE_AUTH ON) /home/USER/src/a.c
      file_is_private_key: unreadable; set_password: assertion 'x' failed
      -DTOKEN_FILE=/etc/x PWD=/src TOKEN=$TOKEN PASSWORD=*** SSH_AUTH_SOCK=/tmp/a
      during RTL pass: expand; during GIMPLE pass: graphite2x
      host: x86_64-unknown-linux-gnu Windows 10.0.19041.1 clang 10.0.0.1
      src/home/widgets/a.cpp app/users/model.rs C:\\Users\\Public\\x /Users/USER/*/a /root/x
      T:\\\\Library\\\\Developer\\\\clang.exe \\\\?\\C:\\x \\\\.\\pipe\\x "a\\\\nb\\\\nc"
      http://localhost:8080/a@b Foo::~Foo/x ~/.local/bin %x.local
      Assertion `Key != EmptyKey && Tok.Token == tok::eof' failed.
      """;

  static Stream<Arguments> privateTexts() {
    // Whole tokens are not spelled out, so that no scanner takes this file for a leak.
    String texts =
        PRIVATE.replaceAll(
            "«(ghp_|github_pat_|glpat-|xoxb-|sk-1|npm_|hf_|AIza|sk_live_)»",
            "«$1" + "aB3".repeat(12) + "»");
    return texts.lines().map(line -> Arguments.of(line.replaceAll("[«»]", ""), line));
  }

  @ParameterizedTest
  @MethodSource("privateTexts")
  void hidesExactlyWhatIsPrivate(String text, String marked) {
    var edits =
        learned(text, Form.TEXT).edits(text, Form.TEXT).stream()
            .map(e -> new Redactor.Edit(e.start(), e.end(), mark(text, e)))
            .toList();
    assertThat(Redactor.apply(text, edits)).isEqualTo(marked);
  }

  private static String mark(String text, Redactor.Edit edit) {
    return "«" + text.substring(edit.start(), edit.end()) + "»";
  }

  static Stream<String> publicTexts() {
    return PUBLIC.lines();
  }

  @ParameterizedTest
  @MethodSource("publicTexts")
  void leavesWhatToolchainsWriteAlone(String text) {
    assertThat(redact(text, Form.TEXT)).isEqualTo(text);
  }

  @Test
  void hidesThisUserAndMachineWithNoHintInTheText() {
    var redactor = new Redactor(new Identity("alice", "/srv/ci7", "devbox.lan"), List.of());
    assertThat(redactor.redact("alice on devbox: /srv/ci7/a.c /srv/ci70", Form.TEXT))
        .isEqualTo("user on host: /srv/user/a.c /srv/ci70");
  }

  @Test
  void keepsAFunctionThatSharesTheUsersName() {
    var redactor =
        new Redactor(NOBODY, List.of("shop_open(int)", "f<(lambda at /home/bob/a.cc:1:1)>"));
    String text = "/home/shop/x /home/bob/y: shop_open in shop, for bob, at /tmp/shop/a.c";
    redactor.learn(text, Form.TEXT);
    assertThat(redactor.redact(text, Form.TEXT))
        .isEqualTo("/home/user/x /home/user/y: shop_open in shop, for user, at /tmp/user/a.c");
  }

  @Test
  void hidesASecretGlobalOfIrAndKeepsItsLength() {
    String global = "@_ZL8password = internal unnamed_addr constant [8 x i8] c\"%s\\00\", align 1";
    assertThat(redact(global.formatted("hunter2"), Form.SOURCE))
        .isEqualTo(global.formatted("xxxxxxx"));
  }

  @Test
  void seesThroughColoursAndWrappedLines() {
    assertThat(
            redact("\033[32malice@devbox\033[0m:~$ /home/al\u200Bice/x /tmp/ali\nce/y", Form.TEXT))
        .isEqualTo("\033[32muser@host\033[0m:~$ /home/user/x /tmp/user/y");
  }

  @Test
  void hidesAPrivateKey() {
    String mark = "-----%s RSA PRIVATE KEY-----";
    String text = mark.formatted("BEGIN") + "\nMIIB+a/\nb9==\n" + mark.formatted("END");
    assertThat(redact(text, Form.TEXT)).contains("\nREDACTED\n").doesNotContain("MIIB");
  }

  @Test
  void sourceKeepsItsLengthsAndItsCode() {
    String source =
        """
        @p = constant [16 x i8] c"/home/alice/a.c\\00"
        #define API_KEY "k-12\\n"
        int alice; const char *password = "héllo"; int token = next(secret); // alice
        """;
    assertThat(redact(source, Form.SOURCE))
        .isEqualTo(
            """
            @p = constant [16 x i8] c"/home/xxxxx/a.c\\00"
            #define API_KEY "x-xx\\n"
            int alice; const char *password = "xxxxxx"; int token = next(secret); // xxxxx
            """);
    assertThat(redact("cc -DSECRET=0xBEEF77u -DPIN_KEY=9876", Form.SCRIPT))
        .isEqualTo("cc -DSECRET=0x111111u -DPIN_KEY=1111");
  }

  @Test
  void aMacroThatNamesCodeIsNoSecret() {
    String source = "struct Widget {};\n#define API_KEY abc123def\n";
    String script = "cc -DCACHE_KEY=Widget -DAPI_KEY=abc123def";
    Redactor redactor = learned(source, Form.SOURCE);
    redactor.learn(script, Form.SCRIPT);
    assertThat(redactor.redact(script, Form.SCRIPT))
        .isEqualTo("cc -DCACHE_KEY=Widget -DAPI_KEY=xxxxxxxxx");
    assertThat(redactor.redact(source, Form.SOURCE)).contains("Widget").doesNotContain("abc123def");
  }

  @Test
  void listsWhatItHid() {
    String text = "TOKEN=abc /home/alice/x /home/alice/y";
    Redactor redactor = learned(text, Form.TEXT);
    assertThat(redactor.redact(text, Form.TEXT))
        .isEqualTo("TOKEN=REDACTED /home/user/x /home/user/y");
    assertThat(redactor.hidden())
        .containsExactly(
            new Hidden(Hidden.Kind.USER, "alice", "user"),
            new Hidden(Hidden.Kind.SECRET, "abc", "REDACTED"));
  }

  @Provide
  Arbitrary<String> noise() {
    return Arbitraries.of(
            "/home/",
            "C:\\Users\\",
            "bob",
            "@",
            "://",
            ":",
            "=",
            "\"",
            "'",
            "\\",
            " ",
            "\n",
            "TOKEN",
            "-D",
            "--",
            "\033[0m",
            "\0",
            ".",
            "x.org",
            "%2F",
            "~",
            "/",
            "é",
            "\uD83D")
        .list()
        .ofMaxSize(25)
        .map(parts -> String.join("", parts));
  }

  @Property(seed = "1", tries = 500)
  void aNameInAHomeFolderIsHiddenInAnyCompany(@ForAll("noise") String noise) {
    for (Form form : Form.values()) {
      assertThat(redact(noise + " /home/zelda/a " + noise, form)).doesNotContain("zelda");
    }
  }

  private static Redactor learned(String text, Form form) {
    var redactor = new Redactor(NOBODY, List.of());
    redactor.learn(text, form);
    return redactor;
  }

  private static String redact(String text, Form form) {
    return learned(text, form).redact(text, form);
  }
}
