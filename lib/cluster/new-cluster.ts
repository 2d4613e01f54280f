import type { Cluster } from './model/cluster';
import { Simulation } from './simulation';
import { addNode, emptyCluster } from './world';

interface ClusterOptions {
  seed?: number;
  /** Ready Nodes, named `node-1` and up. */
  nodes?: number;
  nodeLabels?: Record<string, string>;
}

export function newCluster({ seed = 1, nodes = 3, nodeLabels = {} }: ClusterOptions = {}): Cluster {
  const simulation = new Simulation(emptyCluster(seed));
  for (let number = 1; number <= nodes; number++) addNode(simulation, `node-${number}`, nodeLabels);
  simulation.settle();
  return { ...simulation.snapshot(), recent: [] };
}
