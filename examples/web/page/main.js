// Runs the demo that the address names: ?demo=crowd, and perhaps &count=20000 or &zoom=1.
import {Controls} from './controls.js';
import {Screen} from './screen.js';

const demos = {
    crowd: {
        about: 'Each character is an ordinary sprite, drawn with one call and sorted by y.',
        keys: {More: '+', Fewer: '-', Atlas: '\t', Pause: ' '},
    },
    train: {
        about: 'Tiled parallax, smoke and lamps attached by markers, nine-slice panels, and nightfall from a material.',
        keys: {Door: 'o', Atlas: '\t', Pause: ' '},
    },
    base: {
        about: 'Cut-out buildings and workers on a stage. Only those who walk cost the CPU anything.',
        keys: {Tour: 't', Atlas: '\t', Pause: ' '},
    },
    stadium: {
        about: 'Skinned 3D characters, each with its own clip, phase and colours, posed by the GPU.',
        keys: {Pause: ' '},
    },
};

const options = new URLSearchParams(location.search);
const name = Object.hasOwn(demos, options.get('demo')) ? options.get('demo') : 'crowd';
const canvas = document.querySelector('canvas');
const controls = new Controls(canvas);

function showNotice(text) {
    Object.assign(document.querySelector('#notice'), {textContent: text, hidden: !text});
}

function append(parent, tag, properties) {
    return document.querySelector(parent).appendChild(Object.assign(document.createElement(tag), properties));
}

function layOut() {
    for (const other of Object.keys(demos)) {
        const link = append('nav', 'a', {href: `?demo=${other}`, textContent: other[0].toUpperCase() + other.slice(1)});
        if (other === name) {
            link.setAttribute('aria-current', 'page');
        }
    }
    for (const [label, key] of Object.entries(demos[name].keys)) {
        append('#keys', 'button', {
            textContent: label,
            onclick: () => controls.press(key),
            onmousedown: event => event.preventDefault(), // the keyboard stays with the demo
        });
    }
    document.querySelector('#about').textContent = demos[name].about;
    canvas.setAttribute('aria-label', demos[name].about);
}

async function fetchBytes(file) {
    const response = await fetch(file);
    if (!response.ok) {
        throw new Error(`${file} could not be fetched (${response.status})`);
    }
    return new Uint8Array(await response.arrayBuffer());
}

async function run() {
    const [program, wasmBinary, pack] =
        await Promise.all([import(`./demo-${name}.js`), fetchBytes(`demo-${name}.wasm`), fetchBytes(`${name}.throng`)]);
    let lastError = '';
    await program.default({
        wasmBinary,
        page: {
            options,
            pack,
            controls,
            screen: new Screen(canvas, showNotice),
            showHeadline: headline => document.title = `Throng: ${headline}`,
        },
        printErr: line => console.error(lastError = line),
        quit: (status, reason) => {
            if (status !== 0) {
                showNotice(`The demo stopped: ${lastError || reason}`);
            }
            throw reason;
        },
    });
}

layOut();
showNotice('Loading…');
run().catch(error => {
    showNotice(`The demo could not start: ${error.message}`);
    throw error;
});
