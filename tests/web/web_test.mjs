// node web_test.mjs BUILD: the parity scenes and the demos' page, in Chromium. Any warning on its console fails.
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {cpSync, mkdirSync, rmSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {after, before, test} from 'node:test';

import {serve} from '../../examples/web/serve.mjs';

import {Chromium} from './chromium.mjs';

const build = process.argv[2];
const pictures = join(build, 'web/pictures');
const servers = [];
let browser;

async function addressOf(folder) {
    const {server, address} = await serve(join(build, folder), 0);
    servers.push(server);
    return address;
}

// Chromium notes a loss that was asked for, and that a test's reading of pixels is slow.
function assertQuiet() {
    const expected = /CONTEXT_LOST_WEBGL: loseContext|GPU stall due to ReadPixels/;
    assert.deepEqual(browser.takeComplaints().filter(text => !expected.test(text)), []);
}

function browserTest(name, body) {
    test(name, {timeout: 600_000}, async () => {
        try {
            await body();
        } finally {
            assertQuiet();
        }
    });
}

before(async () => {
    rmSync(pictures, {recursive: true, force: true});
    mkdirSync(pictures);
    browser = await Chromium.start();
});

after(async () => {
    await browser?.stop();
    servers.forEach(server => server.close());
});

// ---- The scenes ----

browserTest('WebGL draws what OpenGL draws, across lost contexts', async () => {
    const models = join(build, 'tests/parity/models');
    cpSync(models, join(build, 'web/tests/web/page'), {recursive: true});
    await browser.visit(await addressOf('web/tests/web/page'));
    const names = await browser.call(async () => (await import('/film.js')).sceneNames());
    for (const [scene, name] of names.entries()) {
        for (const take of [0, 1]) {
            const film = async (...how) => (await import('/film.js')).film(...how);
            const frames = await browser.call(film, scene, 2 * take);
            frames.forEach((pixels, frame) => {
                if (pixels) {
                    writeFileSync(join(pictures, `${name}-${take}-${frame}.rgba`), pixels, 'base64');
                }
            });
            assertQuiet();
        }
    }
    execFileSync(join(build, 'bin/judge-webgl'), [pictures, models], {stdio: ['ignore', 2, 2]});
});

// ---- The demos ----

function resize(width, height, deviceScaleFactor = 1) {
    return browser.send('Emulation.setDeviceMetricsOverride', {width, height, deviceScaleFactor, mobile: false});
}

function waitFrames(count) {
    return browser.call(async left => {
        while (left-- > 0) {
            await new Promise(requestAnimationFrame);
        }
    }, count);
}

function waitForNotice(pattern) {
    return browser.call(async source => {
        const notice = document.querySelector('#notice');
        while (!new RegExp(source).test(notice.textContent)) {
            if (notice.textContent.startsWith('The demo')) {
                throw new Error(notice.textContent);
            }
            await new Promise(requestAnimationFrame);
        }
    }, pattern.source);
}

async function openDemo(query) {
    await resize(640, 400);
    await browser.visit(`${await addressOf('web/site')}?${query}`);
    await waitForNotice(/^$/);
    await waitFrames(3);
}

async function press(key) {
    await browser.send('Input.dispatchKeyEvent', {type: 'keyDown', key});
    await browser.send('Input.dispatchKeyEvent', {type: 'keyUp', key});
    await waitFrames(3);
}

// The middle of the canvas as the user sees it, clear of the panels: a number for each pixel.
async function look(name) {
    const {data} = await browser.send('Page.captureScreenshot');
    writeFileSync(join(pictures, `${name}.png`), data, 'base64');
    return browser.call(async png => {
        const picture = await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob());
        const paper = new OffscreenCanvas(200, 160).getContext('2d');
        paper.drawImage(picture, -220, -140);
        return [...new Uint32Array(paper.getImageData(0, 0, 200, 160).data.buffer)];
    }, data);
}

function shareChanged(before, after) {
    return before.filter((color, i) => color !== after[i]).length / before.length;
}

async function loseAndRestore() {
    await browser.call(() => {
        window.loss = document.querySelector('canvas').getContext('webgl2').getExtension('WEBGL_lose_context');
        loss.loseContext();
    });
    await waitForNotice(/GPU/);
    await browser.call(() => loss.restoreContext());
    await waitForNotice(/^$/);
    await waitFrames(3);
}

// A demo that streams may take many frames to show all its art, and so has several tries.
async function eventually(tries, failure, holds) {
    while (!await holds()) {
        assert.ok(--tries > 0, failure);
        await waitFrames(5);
    }
}

const demos = ['demo=crowd&count=300', 'demo=train', 'demo=base&count=32', 'demo=stadium&count=300'];

for (const query of process.env.THRONG_TEST_EVERYTHING ? demos : demos.slice(0, 2)) {
    const name = new URLSearchParams(query).get('demo');
    const tries = name === 'base' ? 20 : 1;
    browserTest(`the ${name} moves, pauses, and comes back from a lost context`, async () => {
        await openDemo(query);
        let first;
        await eventually(tries, 'it is close to blank', async () => {
            first = await look(name);
            return new Set(first).size >= 20 && shareChanged(first.slice(1), first) > 0.1;
        });
        await press(' ');
        await eventually(tries, 'it is not as it was before the loss', async () => {
            const paused = await look(`${name}-paused`);
            assert.ok(shareChanged(first, paused) > 0, 'nothing moved');
            await loseAndRestore();
            return shareChanged(paused, await look(`${name}-restored`)) === 0;
        });
    });
}

browserTest('the page follows keys, buttons, dragging, the wheel and its size', async () => {
    const mouse = (type, x, more) => browser.send('Input.dispatchMouseEvent', {type, x, y: 200, ...more});
    await openDemo('demo=crowd&count=100');
    await press('=');
    assert.equal(await browser.call(() => document.title), 'Throng: 200 characters');
    await browser.call(() => [...document.querySelectorAll('button')]
                                 .filter(button => /Fewer|Pause/.test(button.textContent))
                                 .forEach(button => button.click()));
    await waitFrames(3);
    assert.equal(await browser.call(() => document.title), 'Throng: 100 characters');

    const before = await look('before-drag');
    await mouse('mousePressed', 300, {button: 'left'});
    await mouse('mouseMoved', 340, {button: 'left'});
    await mouse('mouseReleased', 340, {button: 'left'});
    await waitFrames(3);
    const after = await look('after-drag');
    assert.ok(shareChanged(before.filter((_, i) => i % 200 < 160), after.filter((_, i) => i % 200 >= 40)) < 0.02);
    assert.ok(shareChanged(before, after) > 0.2);

    await mouse('mouseWheel', 340, {deltaX: 0, deltaY: 200});
    await waitFrames(3);
    assert.ok(shareChanged(after, await look('after-wheel')) > 0.2);

    await resize(400, 500, 2);
    await waitFrames(3);
    assert.deepEqual(await browser.call(() => {
        const canvas = document.querySelector('canvas');
        return [canvas.width, canvas.height / canvas.clientHeight, document.body.scrollWidth];
    }), [800, 2, 400]);
    await look('narrow');
});
