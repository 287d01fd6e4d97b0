# Prints the chart of the sprites benchmark as SVG. It has a ground of its own, so that it reads on light and dark pages.

function label(x, y, color, style, text) {
    printf "<text x=\"%d\" y=\"%d\" fill=\"%s\"%s>%s</text>\n", x, y, color, style, text
}

function time_of(which, side) {
    return figure("sprites." cases[which] "_" endings[side], 1)
}

function draw_case(which, top,    side, y, ours, time, size, text) {
    label(20, top, bright, " font-weight=\"bold\"", titles[which])
    ours = time_of(which, 1)
    for (side = 1; side <= sides; side++) {
        y = top + side * row
        time = time_of(which, side)
        size = time / longest * (width - left - 240)
        text = shown(time) " ns" (side > 1 ? ", " shown(time / ours) " times as long" : "")
        label(left - 10, y, side == 1 ? bright : dim, " text-anchor=\"end\"", names[side])
        printf "<rect x=\"%d\" y=\"%d\" width=\"%.1f\" height=\"15\" fill=\"%s\"/>\n", left, y - 12, size, colors[side]
        label(left + size + 8, y, side == 1 ? bright : dim, "", text)
    }
}

END {
    count = split("unsorted sorted million_sorted", cases, " ")
    split("100,000 rotated sprites|100,000, sorted by y|1,000,000, animated and sorted by y", titles, "|")
    sides = split("ns sdl_ns love_ns", endings, " ")
    split("Throng|SDL2's renderer|LÖVE's SpriteBatch", names, "|")
    split("#ffb347 #6ea8e6 #b592e0", colors, " ")
    bright = "#f2f4f8"
    dim = "#b6bdcb"
    width = 760
    left = 170
    row = 21
    block = (sides + 1) * row + 14
    height = 58 + count * block
    for (which = 1; which <= count; which++) {
        for (side = 1; side <= sides; side++) {
            longest = time_of(which, side) > longest ? time_of(which, side) : longest
        }
    }

    printf "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\"", width, height,
        width, height
    print " font-family=\"Helvetica, Arial, sans-serif\" font-size=\"14\">"
    printf "<rect width=\"%d\" height=\"%d\" rx=\"8\" fill=\"#222838\"/>\n", width, height
    label(20, 32, bright, " font-size=\"17\"", "CPU time for each sprite, with a call for each. Shorter is faster.")
    for (which = 1; which <= count; which++) {
        draw_case(which, 68 + (which - 1) * block)
    }
    print "</svg>"
    exit failed
}
