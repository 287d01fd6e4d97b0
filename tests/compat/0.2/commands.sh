#!/bin/sh
# The flags that this release added, as a user's script has them. Run it in a copy of the folder "files", with `throng`
# on the path. What it leaves in NAME.json must hold all that expected/NAME.json does.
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

# Bad usage would give 2.
exits 1 pack art -o layered.throng --layers 'absent.ase#sword'

echo III >lines.txt
throng pack maps/town.tmx maps/world.ldtk fonts/bars.ttf fonts/dots.sheet.json -o repacked.throng --bake-fonts \
    --glyphs lines.txt --glyph-size 20 --distance-fields

# The stored pack was made by that same line.
for art in . levels.throng repacked.throng; do
    throng render $art/maps/world.ldtk -o level.png --level Hall --hide-layer People --time 0.2
    is_picture level.png 48 32
    throng render $art/maps/town.tmx -o town.png
    throng render $art/fonts/bars.ttf -o outline.png --text III --size 20 --width 100
    throng render $art/fonts/dots.sheet.json -o bitmap.png --text .,
    cat level.png town.png outline.png bitmap.png >drawn
    [ $art != . ] || cp drawn loose
    cmp drawn loose
done

throng info levels.throng/maps/world.ldtk --level Cellar --json >level.json
throng info levels.throng/maps/town.tmx --json >map.json
throng info levels.throng/fonts/bars.ttf --text III --size 20 --width 100 --json >font.json
throng info levels.throng --json >listing.json

# The stored log is of a game that drew III in this font, at this size.
throng pack fonts/bars.ttf --root . -o logged.throng --usage sign.usage --bake-fonts
throng info logged.throng/fonts/bars.ttf --json | grep '"kind": "baked"'
throng render logged.throng/fonts/bars.ttf -o logged.png --text III --size 20 --width 100
cmp logged.png outline.png

# The stored pack was made by: throng pack sparks -o sparks.throng
throng render sparks.throng -o sparks.png --effect line --time 1
is_picture sparks.png 9 1
throng info sparks.throng --json >sparks.json

throng bake rig/puppet.gltf -o puppet.throng --no-settings --clips-from rig/bow.gltf --map-bone limb=arm \
    --map-bone tip=hand --event bow=low@0.5 --scale 2 --source-up y --up z --picture tint_mask=rig/mask.png,material=cloth
throng info puppet.throng --json | grep '"events": \["low"\]'
throng info rig/puppet.gltf --json | grep '"up": \[0, 0, 1\]'

throng sprites ../art/figure.gltf -o figure.sheet.json --directions 4 --mirror --size 16 --fps 2 --pitch 20 --turn 10 \
    --perspective 10 --clip 'wa*' --once wave --hide badge --skin default --root-motion hip --marker hand \
    --light-azimuth 20 --light-elevation 60 --sun 1.2 --ambient 0.8 --shadow 0.5 --depfile figure.d
throng render figure.sheet.json -o figure.png --image 0_0
is_picture figure.png 16 16
[ -f figure_0_normal.png ]
[ -f figure_0_mask.png ]
grep -q figure.gltf figure.d
throng sprites ../art/figure.gltf -o flat.sheet.json --directions 1 --scale 4 --unlit --pixel-art --outline 000000 \
    --no-markers --no-normals --no-mask
throng check flat.sheet.json

# Only a build for SDL's GPU API compiles shaders.
mkdir looks
echo 'vec4 pixel(ThrongPixel p) { return p.color.bgra; }' >looks/swap.glsl
throng pack looks -o compiled.throng --shaders spirv --group swap.glsl,swap.glsl >packed.txt 2>&1 || true
grep -e '^1 material and 1 group compiled' -e 'this build compiles no shaders' packed.txt
