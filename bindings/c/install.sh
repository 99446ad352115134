#!/usr/bin/env bash
# Lays out the C library under a prefix: its header, the libraries, pkg-config's file and an example.
#
#   install.sh BUILD-FOLDER PREFIX
#
# BUILD-FOLDER is where Cargo put the libraries, such as target/release.
set -euo pipefail

here=$(dirname "$0")
built=${1:?usage: install.sh BUILD-FOLDER PREFIX}
prefix=${2:?usage: install.sh BUILD-FOLDER PREFIX}
mkdir -p "$prefix"/{include,lib/pkgconfig,share/outflank}

cp "$here/include/outflank.h" "$prefix/include"
cp "$here/example.c" "$prefix/share/outflank"
if [[ -f $built/outflank_c.dll ]]; then
    # An import library holds the name of its DLL, so on Windows the files keep Cargo's names.
    find "$built" -maxdepth 1 -type f -name '*outflank_c.*' ! -name '*.d' -exec cp {} "$prefix/lib" \;
    library=outflank_c
    system_libraries='-lkernel32 -lntdll -luserenv -lws2_32 -ldbghelp'
else
    shared=$([[ -f $built/liboutflank_c.dylib ]] && echo dylib || echo so)
    cp "$built/liboutflank_c.$shared" "$prefix/lib/liboutflank.$shared"
    cp "$built/liboutflank_c.a" "$prefix/lib/liboutflank.a"
    library=outflank
    system_libraries='-lpthread -ldl -lm'
fi

cat >"$prefix/lib/pkgconfig/outflank.pc" <<END
prefix=\${pcfiledir}/../..

Name: outflank
Description: An Othello engine
Version: $(sed -n 's/^version = "\(.*\)"/\1/p' "$here/../../Cargo.toml")
Cflags: -I\${prefix}/include
Libs: -L\${prefix}/lib -l$library
Libs.private: $system_libraries
END
