import { expect, test } from "vitest";
import { projects } from "../support/project.js";

const project = projects();

test("every shipped pack is free of errors and warnings", () => {
  expect(project().json("check").diagnostics).toEqual([]);
});
