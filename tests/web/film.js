// Draws the parity scenes on WebGL, under hostile state and across lost contexts. It runs in the page.
import createProgram from './scenes.js';

const program = await createProgram();
const canvas = document.querySelector('canvas');
const gl = canvas.getContext('webgl2');
const loss = gl.getExtension('WEBGL_lose_context');
canvas.addEventListener('webglcontextlost', event => event.preventDefault());

for (const model of ['fan-bone.throng', 'fan-vertex.throng']) {
    program.FS.writeFile(`/${model}`, new Uint8Array(await (await fetch(model)).arrayBuffer()));
}

function check(condition, message) {
    if (!condition) {
        throw new Error(message);
    }
}

const watched = [
    'UNPACK_FLIP_Y_WEBGL', 'UNPACK_PREMULTIPLY_ALPHA_WEBGL', 'UNPACK_ALIGNMENT', 'UNPACK_ROW_LENGTH', 'BLEND',
    'BLEND_SRC_RGB', 'BLEND_EQUATION_RGB', 'SCISSOR_TEST', 'SCISSOR_BOX', 'VIEWPORT', 'COLOR_WRITEMASK', 'CULL_FACE',
    'FRONT_FACE', 'DEPTH_FUNC', 'DEPTH_WRITEMASK', 'ACTIVE_TEXTURE', 'CURRENT_PROGRAM', 'VERTEX_ARRAY_BINDING',
    'UNIFORM_BUFFER_BINDING', 'PIXEL_UNPACK_BUFFER_BINDING',
];

function describeState() {
    return watched.map(name => `${name} ${gl.getParameter(gl[name])}`).join('\n');
}

function clear() {
    gl.disable(gl.SCISSOR_TEST);
    gl.colorMask(true, true, true, true);
    gl.depthMask(true);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
}

function setHostileState() {
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 8);
    gl.pixelStorei(gl.UNPACK_ROW_LENGTH, 3);
    [gl.BLEND, gl.SCISSOR_TEST, gl.CULL_FACE].forEach(capability => gl.enable(capability));
    gl.blendFunc(gl.ZERO, gl.SRC_COLOR);
    gl.blendEquation(gl.FUNC_REVERSE_SUBTRACT);
    gl.scissor(1, 2, 3, 4);
    gl.viewport(5, 6, 7, 8);
    gl.colorMask(true, false, true, false);
    gl.frontFace(gl.CW);
    gl.depthFunc(gl.NEVER);
    gl.depthMask(false);
    gl.activeTexture(gl.TEXTURE5);
}

// In base 64, with the top row first.
function readPixels() {
    const row = 4 * canvas.width;
    const pixels = new Uint8Array(row * canvas.height);
    gl.readPixels(0, 0, canvas.width, canvas.height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    const rows = Array.from({length: canvas.height}, (_, y) => pixels.subarray(y * row, (y + 1) * row));
    return btoa(rows.reverse().map(bytes => String.fromCharCode.apply(null, bytes)).join(''));
}

function shoot(run, frame) {
    clear();
    setHostileState();
    const before = describeState();
    check(program._draw_frame(run, frame), `frame ${frame} did not draw cleanly`);
    check(describeState() === before, `frame ${frame} left the state as\n${describeState()}\nand not\n${before}`);
    const pixels = readPixels();
    const error = gl.getError();
    check(error === gl.NO_ERROR, `frame ${frame} raised error 0x${error.toString(16)}`);
    return pixels;
}

function once(type) {
    return new Promise(resolve => canvas.addEventListener(type, () => setTimeout(resolve), {once: true}));
}

// A game hears of a loss only after its frame, so that frame is drawn with no context.
async function drawWhileLost(run, frame) {
    loss.loseContext();
    check(program._draw_frame(run, frame), `frame ${frame} did not draw cleanly while the context was lost`);
    await once('webglcontextlost');
    loss.restoreContext();
    await once('webglcontextrestored');
    check(program._restore_gpu(run), 'the GPU was not restored');
}

export function sceneNames() {
    const names = [];
    for (let name; (name = program._scene_name(names.length));) {
        names.push(program.UTF8ToString(name));
    }
    return names;
}

// The context is lost during frame `lost`, which gives null in place of its pixels.
export async function film(scene, lost) {
    const run = program._open_scene(scene);
    check(run, 'the scene did not open');
    const frames = [];
    for (let frame = 0; frame < program._frame_count(); frame++) {
        frames.push(frame === lost ? await drawWhileLost(run, frame) ?? null : shoot(run, frame));
    }
    program._close_scene(run);
    return frames;
}
