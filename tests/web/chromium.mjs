// Drives one tab of headless Chromium, by the DevTools protocol over a pipe.
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {mkdtempSync, rmSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join} from 'node:path';

const flags = [
    '--headless', '--disable-gpu', '--disable-quic', '--no-first-run', '--disable-background-networking',
    '--disable-component-update', '--disable-sync', '--use-angle=swiftshader', '--enable-unsafe-swiftshader',
    '--remote-debugging-pipe', ...process.getuid?.() === 0 ? ['--no-sandbox'] : [],
];

export class Chromium {
    #profile = mkdtempSync(join(tmpdir(), 'throng-chromium-'));
    #process = spawn(process.env.CHROMIUM ?? 'chromium', [...flags, `--user-data-dir=${this.#profile}`, 'about:blank'],
                     {stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe']});
    #waiting = new Map();
    #nextId = 1;
    #session;
    #loaded;
    #complaints = [];

    static async start() {
        const browser = new Chromium();
        await once(browser.#process, 'spawn');
        browser.#listen();
        const {targetId} = await browser.send('Target.createTarget', {url: 'about:blank'});
        browser.#session = (await browser.send('Target.attachToTarget', {targetId, flatten: true})).sessionId;
        await Promise.all(['Log', 'Page', 'Runtime'].map(domain => browser.send(`${domain}.enable`)));
        return browser;
    }

    send(method, params = {}) {
        const id = this.#nextId++;
        this.#process.stdio[3].write(JSON.stringify({id, method, params, sessionId: this.#session}) + '\0');
        return new Promise((resolve, reject) => this.#waiting.set(id, {resolve, reject}));
    }

    async visit(url) {
        await Promise.all([new Promise(resolve => this.#loaded = resolve), this.send('Page.navigate', {url})]);
    }

    // Calls a function in the page. Its arguments and its result travel as JSON.
    async call(code, ...values) {
        const expression = `(${code})(...${JSON.stringify(values)})`;
        const {result, exceptionDetails} =
            await this.send('Runtime.evaluate', {expression, awaitPromise: true, returnByValue: true});
        if (exceptionDetails) {
            throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
        }
        return result.value;
    }

    // Returns the console's warnings and errors, and forgets them.
    takeComplaints() {
        return this.#complaints.splice(0);
    }

    async stop() {
        if (this.#process.exitCode === null && this.#process.signalCode === null) {
            this.#session = undefined;
            this.send('Browser.close').catch(() => {});
            await once(this.#process, 'exit');
        }
        rmSync(this.#profile, {recursive: true, force: true, maxRetries: 5});
    }

    #listen() {
        let rest = '';
        this.#process.stdio[4].setEncoding('utf8').on('data', text => {
            const messages = (rest + text).split('\0');
            rest = messages.pop();
            messages.forEach(message => this.#receive(JSON.parse(message)));
        });
        this.#process.on('exit', () => this.#waiting.forEach(({reject}) => reject(new Error('Chromium has ended'))));
    }

    #receive({id, error, result, method, params}) {
        if (id) {
            const {resolve, reject} = this.#waiting.get(id);
            this.#waiting.delete(id);
            error ? reject(new Error(error.message)) : resolve(result);
        } else if (method === 'Page.loadEventFired') {
            this.#loaded?.();
        } else if (method === 'Log.entryAdded' && ['warning', 'error'].includes(params.entry.level)) {
            this.#complaints.push(params.entry.text);
        } else if (method === 'Runtime.consoleAPICalled' && ['warning', 'error'].includes(params.type)) {
            this.#complaints.push(params.args.map(argument => argument.value ?? argument.description).join(' '));
        } else if (method === 'Runtime.exceptionThrown') {
            this.#complaints.push(params.exceptionDetails.exception?.description ?? params.exceptionDetails.text);
        }
    }
}
