/** Builds a site, serves it on localhost and opens it in Chromium or Firefox. */
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import axe from "axe-core";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { runTool, scratchFolder } from "../support/tools.js";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

const onPath = (...names: string[]) =>
  (process.env.PATH ?? "")
    .split(path.delimiter)
    .flatMap((folder) => names.map((name) => path.join(folder, name)))
    .find((file) => fs.existsSync(file));

export const CHROMIUM = process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome");
export const FIREFOX = process.env.FIREFOX ?? onPath("firefox-esr", "firefox");

/** `expect.poll`, with patience for a busy machine. */
export const eventually = <T>(read: () => Promise<T>) => expect.poll(read, { timeout: 60_000, interval: 250 });

const DESKTOP = { width: 1440, height: 900 };

export class Site {
  readonly out = path.join(scratchFolder(), "out");
  /** Each request of the current test, as its method and address. */
  readonly requests: string[] = [];
  /** The paths within the site for which the server fails, until the test ends. */
  readonly failing = new Set<string>();
  private readonly faults: string[] = [];
  private browser: Browser;
  private shared?: Page;
  private readonly server = http.createServer((request, response) => {
    const { pathname } = new URL(request.url, this.origin);
    if ([...this.failing].some((start) => pathname.startsWith(this.base + start)))
      return void response.writeHead(503).end();
    const file = this.fileAt(pathname);
    if (file) response.setHeader("content-type", TYPES[path.extname(file)] ?? "application/octet-stream");
    response.writeHead(file ? 200 : 404).end(file && fs.readFileSync(file));
  });

  /** Every test then also fails on an error in a page, and on a request to another host. */
  constructor(
    readonly base: string,
    build: (out: string) => Promise<unknown>,
  ) {
    beforeAll(async () => {
      await build(this.out);
      await once(this.server.listen(0, "127.0.0.1"), "listening");
      this.browser = await chromium.launch({ executablePath: CHROMIUM ?? "chromium", args: ["--disable-gpu"] });
    }, 900_000);
    afterEach(async () => {
      for (const context of this.browser.contexts()) if (context !== this.shared?.context()) await context.close();
      if (this.shared?.url().startsWith(this.origin)) await this.shared.evaluate(() => localStorage.clear());
      await this.shared?.goto("about:blank");
      this.failing.clear();
      const strays = this.requests.splice(0).filter((request) => !request.startsWith(`GET ${this.origin}${base}`));
      expect([...this.faults.splice(0), ...strays]).toEqual([]);
    });
    afterAll(async () => {
      await this.browser?.close();
      this.server.close();
    });
  }

  get origin(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  fileAt(pathname: string): string | undefined {
    const file = path.join(
      this.out,
      decodeURIComponent(pathname.slice(this.base.length)).replace(/(^|\/)$/, "/index.html"),
    );
    return pathname.startsWith(this.base) && fs.statSync(file, { throwIfNoEntry: false })?.isFile() ? file : undefined;
  }

  read(file: string): string {
    return fs.readFileSync(path.join(this.out, file), "utf8");
  }

  get pages(): string[] {
    const files = fs.readdirSync(this.out, { recursive: true, encoding: "utf8" });
    return files.filter((file) => file.endsWith(".html")).map((file) => file.replaceAll(path.sep, "/"));
  }

  /** The addresses, each relative to the page that it is on, that lead to no file or to no single element. */
  broken(links: [page: string, address: string][]): string[] {
    const ids = new Map<string, string[]>();
    const idsIn = (file: string): string[] => {
      if (!ids.has(file))
        ids.set(
          file,
          [...fs.readFileSync(file, "utf8").matchAll(/<\w[^<>]*? id="([^"]*)"/g)].map(([, id]) => id),
        );
      return ids.get(file);
    };
    const isBroken = ([page, address]: [string, string]): boolean => {
      const { origin, pathname, hash } = new URL(address, this.origin + this.base + page);
      if (origin !== this.origin) return !origin.startsWith("https://");
      const file = this.fileAt(pathname);
      return (
        !file || (hash !== "" && idsIn(file).filter((id) => id === decodeURIComponent(hash.slice(1))).length !== 1)
      );
    };
    return links.filter(isBroken).map((link) => link.join(" -> "));
  }

  get brokenLinks(): string[] {
    const addressesIn = (page: string) =>
      new Set(
        [...this.read(page).matchAll(/<(?:a|link|script|img) [^<>]*?(?:href|src)="([^"]*)"/g)].map(([, address]) =>
          address.replaceAll("&#38;", "&"),
        ),
      );
    return this.broken(
      this.pages.flatMap((page) => [...addressesIn(page)].map((address): [string, string] => [page, address])),
    );
  }

  /** Tests share one page, since a new one is slow to start, unless they need more than a viewport. */
  async open(address: string, { viewport = DESKTOP, ...options }: BrowserContextOptions = {}): Promise<Page> {
    this.shared ??= await this.newPage({});
    const page = Object.keys(options).length > 0 ? await this.newPage(options) : this.shared;
    await page.setViewportSize(viewport);
    await page.goto(this.origin + this.base + address);
    return page;
  }

  private async newPage(options: BrowserContextOptions): Promise<Page> {
    const context = await this.browser.newContext(options);
    context.setDefaultTimeout(60_000);
    context.on("request", (request) => this.requests.push(`${request.method()} ${request.url()}`));
    const page = await context.newPage();
    page.on("pageerror", ({ message }) => this.faults.push(message));
    page.on("console", (message) => {
      if (message.type() === "error" && !message.text().includes("status of 503")) this.faults.push(message.text());
    });
    return page;
  }
}

export const rules = (...args: string[]) => runTool(process.execPath, ["bin/rules.cjs", ...args], ".");

export async function seriousFindings(page: Page): Promise<string[]> {
  await page.evaluate(axe.source);
  const { violations }: axe.AxeResults = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)} ${nodes[0].failureSummary}`);
}

export async function upload(page: Page, name: string, bytes: Uint8Array): Promise<void> {
  await page.setInputFiles("#file", { name, mimeType: "application/octet-stream", buffer: Buffer.from(bytes) });
}

export const checked = (page: Page, name: string) =>
  eventually(() => page.textContent("#status")).toContain(`Checked ${name}`);

export async function downloaded(page: Page, button: string): Promise<Buffer> {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: button }).click(),
  ]);
  return fs.readFileSync(await download.path());
}

export const PHONE = { viewport: { width: 375, height: 740 } };
