/** Opens backends for mapping, which takes their typed packs too. */
import { Backend } from "../engine/backend.js";
import { mapGraph } from "../engine/mapping/map.js";
import type { Mappings } from "../language/mapping/mapping.js";
import { UsageError } from "./errors.js";
import type { Packs } from "./packs/packs.js";
import { backendIdOf, linkFlexPacks, targetOf } from "./targets.js";

interface Mapper {
  backend: Backend;
  operations: Mappings["operations"];
}

/** A pack with mistakes is left out, and leaves them in `packs.diagnostics`. */
export async function openMappers(packs: Packs, specs: readonly string[]): Promise<Mapper[]> {
  const mappers: Mapper[] = [];
  for (const spec of new Set(specs)) {
    const { pack, compiled } = await packs.load(backendIdOf(spec));
    if (!pack || !compiled) continue;
    const backend = new Backend(compiled, await targetOf(spec, pack));
    if (!pack.mappings)
      throw new UsageError(`The pack ${pack.id} has no mappings. rules check says which nodes it takes.`);
    await linkFlexPacks(packs, backend, async () => mapGraph);
    mappers.push({ backend, operations: pack.mappings.operations });
  }
  return mappers;
}
