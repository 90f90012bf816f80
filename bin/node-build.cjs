// Tells this build of Node from any other. V8 checks only its own version before it loads a code cache, and crashes on
// one that was made on another platform. So a cache is used only by the build that made it.
const { statSync } = process.getBuiltinModule("node:fs");

module.exports = `${process.version}-${process.platform}-${process.arch}-${statSync(process.execPath).size}`;
