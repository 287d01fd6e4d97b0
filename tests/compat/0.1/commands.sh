#!/bin/sh
# Every command and flag of this release, as a user's script has them. Run it in a copy of the folder "files", with
# `throng` on the path. What it leaves in NAME.json must hold all that expected/NAME.json does.
set -eux

# exits STATUS WORD...
exits() {
    wanted=$1 status=0
    shift
    throng "$@" || status=$?
    [ $status -eq "$wanted" ]
}

# is_picture FILE WIDTH HEIGHT, for a PNG of under 256 pixels a side
is_picture() {
    [ "$(od -An -tu1 -j16 -N8 "$1" | xargs)" = "0 0 0 $2 0 0 0 $3" ]
}

throng --version | grep -E '^throng [0-9]+\.[0-9]+\.[0-9]+'
throng --help
throng info -h
exits 1 info absent.png
exits 2 info --no-such-flag art

throng info art/hero.sheet.json --json >sheet.json
throng info game.throng --sheet hero --json >packed.json
throng info figure.throng --json >model.json
throng check art game.throng figure.throng --allow-warnings --no-compare

throng render art/hero.sheet.json -o out.png --image prop/crate
is_picture out.png 6 6
throng render game.throng --output=out.png --sheet hero --clip wave --frame 1 --linear
is_picture out.png 15 8
throng render art/hero.sheet.json -o out.png --clip walk --time 0.2
is_picture out.png 4 4
throng render art/hero.sheet.json -o contact.png --contact
throng render art/hero.sheet.json -o out.gif --clip walk
head -c 6 out.gif | grep GIF89a

mkdir two
cp art/strip.png art/props.png art/props_keys.png art/walker.sheet.json two
throng slice two/strip.png -o two/grid.sheet.json --grid 4x4 --margin 1 --spacing 1 --keep-empty --default-pivot bottom
throng slice two/props.png -o two/keyed.sheet.json --min-pixels 4 --markers two/props_keys.png \
    --pivot ff0000 --connect ffff00 --nine 0000ff --marker grip=00ff00
throng info two --json >folder.json
throng slice two/strip.png -o two/keyed.sheet.json --add
throng slice two/strip.png -o two/copy.sheet.json --template two/walker.sheet.json

throng bake art/figure.gltf -o baked.throng --mode bone --max-error 0.001 --clip 'wa*' --clip jump \
    --clips-from jump.gltf --rename wave=greet --play wave=once --leave-out badge --tint cloth --marker hand \
    --root-motion hip --levels 1 --max-texture-size 2048
throng pose baked.throng --clip greet --time 1 -o named.obj
throng pose figure.throng --clip-index 1 --time 1 -o stored.obj
for pose in named.obj stored.obj; do
    awk '$1 == "v" && ($2 - 1) ^ 2 + ($3 - 2) ^ 2 + $4 ^ 2 < 1e-4 { found = 1 } END { exit !found }' $pose
done

throng pack art -o repacked.throng --usage tour.usage --root art --exclude '*.psd' --copy '*.glsl' --lean \
    --page-size 64 --mip-levels 0 --gutter 1 --depfile repacked.d --jobs 2 --fresh --quiet
grep hero.sheet.json repacked.d
throng pack art -o plain.throng -j 1 -q

throng replay tour.usage art --json >replay.json
throng replay tour.usage game.throng --gpu-budget 8 --ram-budget 8 --page-size 64 --decay-frames 500 \
    --max-draws 120 --max-frame-draws 1 --max-reads 9 --max-uploads 3 --max-uploaded-mib 1 --max-evictions 0 \
    --max-gpu-mib 8 --max-ram-mib 8
exits 1 replay tour.usage game.throng --max-draws 119

throng export art -o exported --sheet hero --page-size 64 --gutter 1
throng export figure.throng -o exported
cp exported/hero.json exported-sheet.json
cp exported/figure.json exported-model.json

# Bad usage would give 2.
if throng --help | grep studio; then
    exits 1 studio absent --scale 2 --layout layout.txt
fi
