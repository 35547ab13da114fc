// In Chromium, from a server that sends no header but the content type. SCREENSHOT names a picture to write.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { test } from 'node:test';

import { chromium } from 'playwright-core';

const server = createServer((request, response) => {
    const file = `.${new URL(request.url ?? '', 'http://localhost').pathname}`;
    const type = file.endsWith('.js') ? 'text/javascript' : 'text/html';
    readFile(file).then(
        body => response.writeHead(200, { 'Content-Type': type }).end(body),
        () => response.writeHead(404).end());
}).listen(0, '127.0.0.1');
await once(server, 'listening');
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ['--disable-3d-apis'] });

try {
    const page = await browser.newPage({ viewport: { width: 940, height: 560 } });
    const errors: Error[] = [];
    page.on('pageerror', error => errors.push(error));
    page.setDefaultTimeout(120_000);
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/index.html`);
    const shows = (text: RegExp) => page.getByText(text).waitFor();
    const click = (x: number, y: number, ...modifiers: 'Shift'[]) =>
        page.locator('canvas').click({ position: { x: 28 * x + 14, y: 28 * y + 14 }, modifiers });

    await test('the Phaser example sends its crowd, and builds walls', async () => {
        await shows(/16 of 16 arrived/);
        for (const x of [25, 26]) await click(x, 5, 'Shift');
        await click(25, 3);
        await shows(/way is unreachable/);
        await click(25, 5, 'Shift');
        await shows(/way costs 1\d\./);
        if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });
        await shows(/16 of 16 arrived/);
        assert.deepEqual(errors, []);
    });

    await test('a worker gives the same bits', async () => {
        const lines = await page.evaluate(() => new Promise((resolve, reject) => {
            const worker = new Worker('worker.js', { type: 'module' });
            worker.onmessage = event => { resolve(event.data); };
            worker.onerror = event => { reject(new Error(event.message)); };
        }));
        assert.deepEqual(lines, (await readFile('cases.txt', 'utf8')).split('\n'));
    });
} finally {
    await browser.close();
    server.close();
}
