await import("./build.ts");

console.error();
process.argv.splice(2, Infinity, "serve", "web/lessons");
await import(new URL("../dist/cli.js", import.meta.url).href);
