/** Against the real LiteRT. CI sets the oracles up as a user does; elsewhere the tests are skipped without them. */
import { beforeAll, describe, expect, test } from "vitest";
import { shippedCommand } from "../../../src/conformance/oracles/shipped.js";
import { cacheFolder } from "../../../src/project/packs/cache.js";
import { lacking, scratchFolder } from "../../support/tools.js";
import { rules } from "../../support/verify.js";

const OPS = "ADD,CONV_2D,FULLY_CONNECTED,MEAN,RESHAPE,SOFTMAX,STRIDED_SLICE,GATHER_ND,GRAPH";
const ready = ["litert-xnnpack", "litert-kernels", "litert-cpu"].every((name) => shippedCommand(name, cacheFolder()));
const out = scratchFolder();

describe.skipIf(lacking(ready))("LiteRT", () => {
  beforeAll(() => {
    const { status, stderr } = rules(["verify", "--backend", "xnnpack", "--set-up"]);
    expect(status, stderr).toBe(0);
  });

  test.each(["xnnpack", "cpu"])("does what the %s pack says", (id) => {
    const { results, stderr } = rules([
      "verify",
      "-b",
      id,
      "--ops",
      OPS,
      "--no-explore",
      "--seed",
      "1",
      "--format",
      "json",
      "--out",
      out,
    ]);
    expect(results, stderr).toHaveLength(1);
    const [{ agreement, coverage, disagreements, models }] = results;
    expect(models.compared).toBeGreaterThan(150);
    expect(coverage.checks.isolated / coverage.checks.total).toBeGreaterThan(0.7);
    expect(models.discarded).toBeGreaterThan(0);
    expect(agreement.nodes.agree / agreement.nodes.total, JSON.stringify(disagreements)).toBeGreaterThanOrEqual(0.995);
    expect(agreement.rightResults.agree).toBeGreaterThan(50);
  });
});
