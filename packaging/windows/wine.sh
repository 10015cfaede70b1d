#!/usr/bin/env bash
# wine.sh WORK PROGRAM [ARGUMENTS]: runs a Windows program in the build's own Wine prefix.
# The first run gives the prefix the few functions that Qt, numpy and calamine need and Wine 8 lacks.
# None of that ships.
set -euo pipefail
work=$(realpath "$1")
shift
export WINEPREFIX=$work/prefix WINEARCH=win64 WINEDEBUG=-all WINEDLLOVERRIDES="mscoree=;mshtml="
system=$WINEPREFIX/drive_c/windows/system32

if [ ! -e "$WINEPREFIX/ready" ]; then
    wine wineboot -i
    wine winecfg -v win10
    wineserver -w
    (
        cd "$work"
        # Qt calls Windows' own ICU, whose names have no version. Forward them to ICU 78.
        {
            printf 'LIBRARY icuuc.dll\nEXPORTS\n'
            x86_64-w64-mingw32-objdump -p winpy/Lib/site-packages/PySide6/Qt6Core.dll |
                awk '/DLL Name/{p=($3=="icuuc.dll")} p&&/^\t[0-9a-f]+\t/{print $3" = icuuc78."$3"_78"}'
        } >icuuc.def
        x86_64-w64-mingw32-as /dev/null -o empty.o
        x86_64-w64-mingw32-ld --shared -e 0 -o "$system/icuuc.dll" empty.o icuuc.def
        cp winicu/Library/bin/icu{uc,dt}78.dll "$system"
        # Rust's random bytes, for the workbook reader.
        printf 'LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >random.def
        x86_64-w64-mingw32-ld --shared -e 0 -o "$system/bcryptprimitives.dll" empty.o random.def
        # Colour profiles: every call answers that there is none.
        {
            echo .text
            for name in GetColorProfileFromHandle CloseColorProfile WcsCreateIccProfile OpenColorProfileW; do
                printf '.globl %s\n%s:\n' "$name" "$name"
            done
            printf 'xor %%eax,%%eax\nret\n'
        } >mscms.s
        x86_64-w64-mingw32-as mscms.s -o mscms.o
        x86_64-w64-mingw32-ld --shared -e 0 --export-all-symbols -o mscms.dll mscms.o
        cp --remove-destination mscms.dll winpy/ucrtbase.dll "$system"
    )
    touch "$WINEPREFIX/ready"
fi

# Without winedbg.exe=d a crash hangs.
export WINEDLLOVERRIDES="$WINEDLLOVERRIDES;winedbg.exe=d;ucrtbase=n,b;wbemprox=d;mscms=n"
# PyInstaller finds Python's own libraries here, and would only warn if it did not.
if [[ $1 == */winpy/python.exe ]]; then
    export WINEPATH="Z:$work/winpy/Library/bin"
fi
# Python under Wine cannot use a redirected file as a standard stream, but it can use a pipe.
wine "$@" </dev/null 2>&1 | cat
wineserver -w
