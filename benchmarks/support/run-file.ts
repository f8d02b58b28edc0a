import type { Finding } from '../measure.ts';
import '../../test/support/kits.ts';

const { run }: { run: () => Promise<Finding[]> } = await import(`../${process.argv[2]}`);
process.send?.(await run(), () => process.exit());
