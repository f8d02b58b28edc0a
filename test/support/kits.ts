// The entry point's part, for tests, scripts and benchmarks that call the source directly.
import { useKits } from '../../src/host/kits.ts';
import { KITS } from '../../src/kits/registry.ts';

useKits(KITS);
