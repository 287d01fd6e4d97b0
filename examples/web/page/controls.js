// Gathers the keyboard, the mouse and touches from one frame to the next.
const ways = {
    left: ['ArrowLeft', 'KeyA'],
    right: ['ArrowRight', 'KeyD'],
    up: ['ArrowUp', 'KeyW'],
    down: ['ArrowDown', 'KeyS'],
};
const aliases = {'=': '+', 'Tab': '\t'};
const notchesPerWheelUnit = [1 / 100, 1 / 3, 1]; // by deltaMode: pixels, lines and pages

export class Controls {
    #held = new Set();
    #touches = new Map();
    #pointer = null;
    #canvas;
    #keys = [];
    #drag = [0, 0];
    #wheel = 0;
    #clicked = false;

    constructor(canvas) {
        this.#canvas = canvas;
        addEventListener('keydown', event => this.#keyDown(event));
        addEventListener('keyup', event => this.#held.delete(event.code));
        addEventListener('blur', () => this.#held.clear());
        canvas.addEventListener('pointerdown', event => {
            canvas.setPointerCapture(event.pointerId);
            this.#touches.set(event.pointerId, this.#pointer = [event.offsetX, event.offsetY]);
            this.#clicked = true;
        });
        canvas.addEventListener('pointermove', event => this.#move(event));
        canvas.addEventListener('lostpointercapture', event => this.#touches.delete(event.pointerId));
        canvas.addEventListener('wheel', event => {
            event.preventDefault();
            this.#wheel -= event.deltaY * notchesPerWheelUnit[event.deltaMode];
        }, {passive: false});
    }

    press(key) {
        this.#keys.push(key.charCodeAt(0));
    }

    // The numbers are the pointer, the push, the drag, the wheel and the click.
    take() {
        const held = way => Number(ways[way].some(code => this.#held.has(code)));
        const pointer = this.#pointer ?? [this.#canvas.clientWidth / 2, this.#canvas.clientHeight / 2];
        const push = [held('right') - held('left'), held('down') - held('up')];
        const numbers = [...pointer, ...push, ...this.#drag, this.#wheel, Number(this.#clicked)];
        this.#drag = [0, 0];
        this.#wheel = 0;
        this.#clicked = false;
        return {numbers, keys: this.#keys.splice(0)};
    }

    // Shortcuts, and keys pressed on a link or a button, are the browser's. Shift and Tab leads to those.
    #keyDown(event) {
        const leaves = event.key === 'Tab' && event.shiftKey;
        if (event.ctrlKey || event.metaKey || event.altKey || leaves || event.target !== document.body) {
            return;
        }
        this.#held.add(event.code);
        const key = aliases[event.key] ?? event.key.toLowerCase();
        if (key.length === 1 && key.charCodeAt(0) < 128) {
            event.preventDefault();
            if (!event.repeat) {
                this.press(key);
            }
        }
    }

    // The middle of the touches drags, and their spread zooms.
    #move(event) {
        this.#pointer = [event.offsetX, event.offsetY];
        if (!this.#touches.has(event.pointerId)) {
            return;
        }
        const before = this.#grip();
        this.#touches.set(event.pointerId, this.#pointer);
        const after = this.#grip();
        this.#pointer = after.middle;
        this.#drag = this.#drag.map((sum, axis) => sum + after.middle[axis] - before.middle[axis]);
        if (before.spread > 0 && after.spread > 0) {
            this.#wheel += 2 * Math.log2(after.spread / before.spread);
        }
    }

    #grip() {
        const [first, second = first] = this.#touches.values();
        return {
            middle: [(first[0] + second[0]) / 2, (first[1] + second[1]) / 2],
            spread: Math.hypot(first[0] - second[0], first[1] - second[1]),
        };
    }
}
