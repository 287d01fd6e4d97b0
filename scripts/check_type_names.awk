# Reports each type name, whether a typedef or a tag, that two of the given C files define. A declaration ahead, as in
# `typedef struct name name;`, defines nothing. Alternatives for different platforms or processors may share names.

function variant_of(file) {
    if (file ~ /\/base\/simd[.\/]/) return file
    return match(file, /_(posix|linux|macos|windows|web|none)\.[ch]$/) ? substr(file, RSTART, RLENGTH - 2) : ""
}

function are_alternatives(one, other) {
    if (variant_of(one) == "" || variant_of(other) == "" || variant_of(one) == variant_of(other)) return 0
    sub(/[^\/]*$/, "", one)
    sub(/[^\/]*$/, "", other)
    return index(one, other) == 1 || index(other, one) == 1
}

function define(name,    count, earlier, i) {
    if ((name, FILENAME) in line_of) return
    line_of[name, FILENAME] = FNR
    count = split(homes[name], earlier, " ")
    for (i = 1; i <= count; i++) {
        if (!are_alternatives(earlier[i], FILENAME)) {
            printf "%s:%d: the type %s is also defined at %s:%d\n", FILENAME, FNR, name, earlier[i],
                line_of[name, earlier[i]]
            status = 1
            break
        }
    }
    homes[name] = homes[name] " " FILENAME
}

# `text` is what stands between `typedef` and its semicolon, with a space before each token and no bodies.
function define_typedef(text,    words, count) {
    count = split(text, words, " ")
    if (count == 3 && words[1] ~ /^(struct|union|enum)$/ && words[2] == words[3]) return
    gsub(/ [A-Z][A-Z0-9_]* \([^()]*\)/, " macro", text)
    if (match(text, /^[^(]*\( \* [A-Za-z0-9_]+/)) {
        text = substr(text, 1, RLENGTH)
    } else {
        sub(/ [([].*/, "", text)
    }
    define(words[split(text, words, " ")])
}

function take(token) {
    if (token == "{" && before_last ~ /^(struct|union|enum)$/ && last ~ /^[A-Za-z_]/) define(last)
    depth += (token == "{") - (token == "}")
    if (token == "typedef" && !in_typedef) {
        in_typedef = 1
        typedef_depth = depth
        declarator = ""
    } else if (in_typedef && depth == typedef_depth && token == ";") {
        in_typedef = 0
        define_typedef(declarator)
    } else if (in_typedef && depth == typedef_depth) {
        declarator = declarator " " token
    }
    before_last = last
    last = token
}

FNR == 1 { in_comment = in_directive = in_typedef = depth = 0 }

{
    code = in_comment ? "/*" $0 : $0
    is_directive = in_directive || code ~ /^ *#/
    in_directive = is_directive && code ~ /\\$/
    in_comment = 0
    while (match(code, /\/[*\/]|"([^"\\]|\\.)*"|'([^'\\]|\\.)*'|[A-Za-z0-9_]+|[^ \t]/)) {
        token = substr(code, RSTART, RLENGTH)
        code = substr(code, RSTART + RLENGTH)
        if (token == "//") break
        if (token == "/*") {
            if (!index(code, "*/")) {
                in_comment = 1
                break
            }
            code = substr(code, index(code, "*/") + 2)
        } else if (!is_directive) {
            take(token)
        }
    }
}

END { exit status }
