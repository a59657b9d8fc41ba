#!/bin/bash
# Rebuilds binaries.tar.xz: the shop sample in every debug format, each with llvm-symbolizer's
# answer for every instruction in NAME.txt. Needs g++, binutils, dwz, gcab, and clang, lld and llvm 19.
set -euo pipefail
HERE=$(cd "$(dirname "$0")" && pwd)
WORK=$(cd "$(mktemp -d)" && pwd -P)
trap 'rm -rf "$WORK"' EXIT
PATH=/usr/lib/llvm-19/bin:$PATH
unset DEBUGINFOD_URLS
cd "$WORK"
cp "$HERE/../../../main/resources/dev/inquest/workbench/samples/shop.cpp" .
cat >main.cpp <<'END'
extern "C" int run_shop(int);
static inline __attribute__((always_inline)) int twice(int n) { return run_shop(n) + run_shop(n + 1); }
extern "C" int unused(int n) { return twice(n) * twice(n + 2) * twice(n + 4); }
extern "C" int start(int n) { return twice(n) == 0; }
END
mkdir -p out/{elf,debuglink,build-id,dwo4,dwo5,dwp4,dwp5,dwz,pe,pe32,mingw,exports,macho,universal,other}
FLAGS=(-O2 -fno-exceptions -fno-stack-protector -ffile-prefix-map="$WORK=/project")
LINK=(-nostdlib -Wl,-e,start,--build-id,-z,noseparate-code)
gcc_shop() { g++ "${FLAGS[@]}" "${LINK[@]}" shop.cpp main.cpp -o "out/$1" "${@:2}"; }
clang_shop() { clang++ "${FLAGS[@]}" "${LINK[@]}" -fuse-ld=lld shop.cpp main.cpp -o "out/$1" "${@:2}"; }
answers() {
  llvm-objdump -d --no-show-raw-insn -j .text -j __text "out/$1" 2>/dev/null |
    sed -n 's/^ *\([0-9a-f]\{1,\}\):.*/0x\1/p' |
    llvm-symbolizer --obj="${2:-out/$1}" --addresses "${@:3}" >"out/$1.txt"
  grep -q lineTotal "out/$1.txt"
}

for version in 2 3 4 5; do gcc_shop elf/gcc-dwarf$version -gdwarf-$version; done
gcc_shop elf/gcc-dwarf64 -gdwarf-5 -gdwarf64
gcc_shop elf/gcc-fixed -g -no-pie
gcc_shop elf/gcc-lto -g -flto -Wl,-u,run_shop
gcc_shop elf/gcc-discarded -g -ffunction-sections -Wl,--gc-sections
for kind in zlib zlib-gnu zstd; do objcopy --compress-debug-sections=$kind out/elf/gcc-dwarf5 out/elf/$kind; done
clang_shop elf/clang-dwarf4 -gdwarf-4
clang_shop elf/clang-dwarf5 -g -ffunction-sections -Wl,--gc-sections
for cpu in i386 aarch64 armv7a powerpc64; do clang_shop elf/$cpu -g --target=$cpu-linux-gnu -static; done
for file in out/elf/*; do
  # llvm-symbolizer no longer reads .zdebug sections.
  if [ "$file" = out/elf/zlib-gnu ]; then answers elf/zlib-gnu out/elf/zlib; else answers "${file#out/}"; fi
done

gcc_shop debuglink/shop -g -Wl,--build-id=none
objcopy --only-keep-debug out/debuglink/shop out/debuglink/shop.debug
objcopy --strip-all --add-gnu-debuglink=out/debuglink/shop.debug out/debuglink/shop
answers debuglink/shop
id=$(readelf -n out/elf/gcc-dwarf5 | sed -n 's/.*Build ID: //p')
mkdir -p "out/build-id/debug/.build-id/${id:0:2}"
objcopy --only-keep-debug out/elf/gcc-dwarf5 "out/build-id/debug/.build-id/${id:0:2}/${id:2}.debug"
objcopy --strip-all out/elf/gcc-dwarf5 out/build-id/shop
answers build-id/shop out/build-id/shop --debug-file-directory=out/build-id/debug

for version in 4 5; do
  if [ $version = 4 ]; then cxx=g++; else cxx=clang++; fi
  $cxx "${FLAGS[@]}" -gdwarf-$version -gsplit-dwarf -ffunction-sections -c shop.cpp main.cpp
  $cxx "${LINK[@]}" shop.o main.o -o out/dwp$version/shop
  llvm-dwp shop.dwo main.dwo -o out/dwp$version/shop.dwp
  answers dwp$version/shop
  cp out/dwp$version/shop{,.txt} shop.dwo main.dwo out/dwo$version
done

# llvm-symbolizer cannot read what dwz makes, so the answers are from before it ran.
cp out/elf/gcc-dwarf5{,.txt} out/dwz
cp out/elf/gcc-dwarf5 twin
dwz -m out/dwz/shared.debug -M ../dwz/shared.debug out/dwz/gcc-dwarf5 twin

windows() {
  clang++ --target="$2-pc-windows-msvc" -O2 -g -gcodeview -gno-codeview-command-line -fno-exceptions \
    -funwind-tables -ffile-compilation-dir='C:\shop' -c shop.cpp main.cpp
  lld-link /nodefaultlib /entry:start /subsystem:console /debug /Brepro /pdbsourcepath:'C:\shop' \
    /pdbaltpath:'C:\shop\shop.pdb' /out:out/$1/shop.exe shop.o main.o
  answers $1/shop.exe
}
windows pe32 i686
windows pe x86_64
lld-link /nodefaultlib /dll /noentry /noimplib /Brepro /export:run_shop '/export:?checkout@shop@@YAHPEAUItem@1@0H@Z' \
  /out:out/exports/shop.dll shop.o
(cd out/pe && gcab --create --zip ../other/shop.pd_ shop.pdb)
llvm-lib /out:out/other/shop.lib shop.o main.o
clang++ --target=x86_64-w64-mingw32 "${FLAGS[@]}" -g -c shop.cpp main.cpp
lld-link -lldmingw /nodefaultlib /entry:start /subsystem:console /debug:dwarf /Brepro /out:out/mingw/shop.exe shop.o main.o
answers mingw/shop.exe

for cpu in x86_64 arm64; do
  mkdir $cpu
  for name in shop main; do clang++ --target=$cpu-apple-macos11 "${FLAGS[@]}" -g -c $name.cpp -o $cpu/$name.o; done
  ld64.lld -arch $cpu -platform_version macos 11.0 11.0 -oso_prefix "$WORK/" -e _start $cpu/{shop,main}.o -o $cpu/shop
  dsymutil $cpu/shop
done
llvm-ar rcs --format=darwin out/other/libshop.a arm64/{shop,main}.o
cp -r arm64/shop arm64/shop.dSYM out/macho
answers macho/shop
llvm-strip out/macho/shop
mkdir -p out/universal/shop.dSYM/Contents/Resources/DWARF
for file in shop shop.dSYM/Contents/Resources/DWARF/shop; do
  llvm-lipo -create {x86_64,arm64}/$file -output out/universal/$file
done

gcc_shop other/shop -g -O0
g++ "${FLAGS[@]}" -shared -fPIC -nostdlib -s shop.cpp -o out/other/libstripped.so
objcopy --only-keep-debug --remove-section='.debug_*' out/elf/gcc-dwarf5 mini && xz mini
objcopy --strip-all --add-section .gnu_debugdata=mini.xz out/elf/gcc-dwarf5 out/other/mini-debug-info

tar -C out --sort=name --owner=0 --group=0 --numeric-owner --mtime=@0 -cJf "$HERE/binaries.tar.xz" .
