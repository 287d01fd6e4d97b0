# Writes the C and C++ blocks of the pages into `folder` as source files, whose #line directives lead back to the page.
#
# A block with a main function is a file by itself. The other blocks of a page share one, after tests/manual/prelude.h:
# their static functions and Throng's headers stand at file scope, and the rest of each block becomes a function's body.
# A field that the text names, such as `throng_desc.budgets`, becomes a use of that field.

function place(line) {
    return "#line " line " \"" FILENAME "\"\n"
}

function page_file(extension,    file) {
    file = folder "/page" pages "." extension
    if (!(file in begun)) {
        begun[file]
        print "#include \"prelude.h\"" >file
    }
    return file
}

function end_block(    file) {
    if (whole ~ /int main\(/) {
        file = folder "/program" FNR "_" pages "." language
        printf "%s%s", place(first), whole >file
    } else {
        file = page_file(language)
        printf "%svoid fragment%d(void) {\n%s%s}\n", outside, FNR, body, place(FNR) >file
    }
}

FNR == 1 {
    pages++
    fenced = 0
}

/^```/ {
    if (fenced && language ~ /^(c|cpp)$/) end_block()
    fenced = !fenced
    language = substr($0, 4)
    sub(/^c\+\+$/, "cpp", language)
    first = FNR + 1
    whole = outside = body = ""
    next
}

fenced {
    whole = whole $0 "\n"
    if (/^static [^=]*\(/) defining = 1
    if (defining || /^#include <throng\//) outside = outside place(FNR) $0 "\n"
    else if (!/^#include/) body = body place(FNR) $0 "\n"
    if (/^(static .*)?}$/) defining = 0
    next
}

{
    for (rest = $0; match(rest, /`throng_[a-z0-9_]+\.[a-z][a-z0-9_.]*/); rest = substr(rest, RSTART + RLENGTH)) {
        use = substr(rest, RSTART + 1, RLENGTH - 1)
        sub(/\./, " *)0)->", use)
        file = page_file("c")
        printf "%senum { field%d = sizeof((%s };\n", place(FNR), ++fields, use >file
    }
}
