# Prints the chart of the game scene as SVG. It has a ground of its own, so that it reads on light and dark pages.

function label(x, y, color, style, text) {
    printf "<text x=\"%d\" y=\"%d\" fill=\"%s\"%s>%s</text>\n", x, y, color, style, text
}

# The bars come in pairs: Throng, and then the peer that it took turns with.
function draw_case(which, top,    side, y, times, longest, size, text) {
    label(20, top, bright, " font-weight=\"bold\"", titles[which])
    for (side = 1; side <= sides; side++) {
        times[side] = figure("race." cases[which] endings[side] "_ms", 1)
        longest = times[side] > longest ? times[side] : longest
    }
    for (side = 1; side <= sides; side++) {
        y = top + side * row
        size = times[side] / longest * (width - left - 240)
        text = shown(times[side]) " ms"
        if (side % 2 == 0) {
            text = text ", " shown(times[side] / times[side - 1]) " times as long"
        }
        label(left - 10, y, side % 2 ? bright : dim, " text-anchor=\"end\"", names[side])
        printf "<rect x=\"%d\" y=\"%d\" width=\"%.1f\" height=\"15\" fill=\"%s\"/>\n", left, y - 12, size,
            colors[side]
        label(left + size + 8, y, side % 2 ? bright : dim, "", text)
    }
}

END {
    count = split("game whole_frame", cases, " ")
    split("CPU time for a frame|The whole frame, rasterised in software", titles, "|")
    sides = split("Throng|A hand-written batcher|Throng|SDL2's renderer", names, "|")
    split("|_expert|_beside_sdl|_sdl", endings, "|")
    split("#ffb347 #6ea8e6 #ffb347 #b592e0", colors, " ")
    bright = "#f2f4f8"
    dim = "#b6bdcb"
    width = 760
    left = 190
    row = 21
    block = (sides + 1) * row + 14
    height = 58 + count * block

    printf "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\"", width, height,
        width, height
    print " font-family=\"Helvetica, Arial, sans-serif\" font-size=\"14\">"
    printf "<rect width=\"%d\" height=\"%d\" rx=\"8\" fill=\"#222838\"/>\n", width, height
    label(20, 32, bright, " font-size=\"17\"", "The game scene: 100,000 sprites, with a call for each. Shorter is faster.")
    for (which = 1; which <= count; which++) {
        draw_case(which, 68 + (which - 1) * block)
    }
    print "</svg>"
    exit failed
}
