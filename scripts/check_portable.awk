# Reports each use of the operating system outside the platform layer, which is the files that end in a platform's name.

function report(problem) {
    printf "%s:%d: %s belongs in the platform layer\n", FILENAME, FNR, problem
    status = 1
}

FNR == 1 {
    is_platform = FILENAME ~ /(_posix|_linux|_macos|_windows|_web|\/win32)\.[ch]$/
    in_comment = 0
}

is_platform { next }

# What is left of the line without its comments, and then without its strings.
{
    text = in_comment ? "/*" $0 : $0
    gsub(/\/\*([^*]|\*+[^*\/])*\*+\//, "", text)
    code = text
    gsub(/"([^"\\]|\\.)*"/, "", code)
    sub(/\/\/.*/, "", code)
    in_comment = sub(/\/\*.*/, "", code)
}

# The last two are C11, but Apple has no threads.h, and Microsoft's compiler wants a switch for both.
match(code, /<(sys\/|linux\/|mach|EGL\/|X11\/|GL\/glx)[^>]*>/) ||
match(code, /<(unistd|pthread|dirent|dlfcn|fcntl|fnmatch|glob|link|malloc|alloca|poll|spawn|strings|endian)\.h>/) ||
match(code, /<(windows|io|direct|process|threads|stdatomic)\.h>/) ||
match(code, /_GNU_SOURCE/) || match(text, /"\/(proc|dev|sys|tmp)[\/"]/) {
    report(substr(substr(text, RSTART, 1) == "\"" ? text : code, RSTART, RLENGTH))
}

# Standard headers declare these on some systems only. On Windows fopen takes no UTF-8, which an example, being a game's
# own code, may put up with.
(FILENAME !~ /^examples/ && match(" " code, /[^A-Za-z0-9_.>](fopen|freopen|tmpfile)\(/)) ||
match(" " code, /[^A-Za-z0-9_.>](popen|realpath|mkdtemp|mkstemp|setenv|open_memstream|fmemopen)\(/) ||
match(" " code, /[^A-Za-z0-9_.>](v?asprintf|getline|strndup|strn?casecmp|strtok_r|strchrnul|mem(mem|rchr|pcpy))\(/) ||
match(" " code, /[^A-Za-z0-9_.>](qsort_r|aligned_alloc|reallocarray|clock_gettime|nanosleep|sincosf?|exp10f?)\(/) {
    report(substr(" " code, RSTART + 1, RLENGTH - 2))
}

END { exit status }
