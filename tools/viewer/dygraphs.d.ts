// The page loads dygraphs as a classic script, which defines a global.
import Chart, { dygraphs as types } from 'dygraphs';

declare global {
  const Dygraph: typeof Chart;
  type Dygraph = Chart;
  namespace dygraphs {
    type Options = types.Options;
  }
}
