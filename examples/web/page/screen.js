// The canvas: its size, the pace of frames, and the loss of its context.
export class Screen {
    #canvas;
    #showNotice;
    #restored = false;

    constructor(canvas, showNotice) {
        this.#canvas = canvas;
        this.#showNotice = showNotice;
        // The browser gives a context back only where the default is prevented.
        canvas.addEventListener('webglcontextlost', event => event.preventDefault());
        canvas.addEventListener('webglcontextrestored', () => this.#restored = true);
    }

    // The context that the program made.
    get #gl() {
        return this.#canvas.getContext('webgl2');
    }

    renderer() {
        const name = this.#gl.getParameter(this.#gl.RENDERER) ?? '';
        const unmasked = name.startsWith('WebKit') && this.#gl.getExtension('WEBGL_debug_renderer_info');
        return unmasked ? this.#gl.getParameter(unmasked.UNMASKED_RENDERER_WEBGL) : name;
    }

    // Gives the canvas a pixel for each of the display's, and returns its width and height in points, then in pixels.
    fit() {
        const canvas = this.#canvas;
        const points = [canvas.clientWidth, canvas.clientHeight].map(side => Math.max(side, 1));
        const [width, height] = points.map(side => Math.max(Math.round(side * devicePixelRatio), 1));
        if (canvas.width !== width || canvas.height !== height) {
            Object.assign(canvas, {width, height});
        }
        return [...points, width, height];
    }

    clear(red, green, blue) {
        this.#gl.clearColor(red / 255, green / 255, blue / 255, 1);
        this.#gl.clear(this.#gl.COLOR_BUFFER_BIT | this.#gl.DEPTH_BUFFER_BIT);
    }

    // Resolves to whether the context was lost and restored meanwhile.
    async nextFrame() {
        do {
            this.#notify(this.#gl.isContextLost() ? 'Waiting for the browser to give the GPU back…' : '');
            await new Promise(requestAnimationFrame);
        } while (this.#gl.isContextLost());
        const restored = this.#restored;
        this.#restored = false;
        return restored;
    }

    #notice;

    #notify(text) {
        if (text !== this.#notice) {
            this.#showNotice(this.#notice = text);
        }
    }
}
