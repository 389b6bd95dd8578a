// Loaded into a server with --import. On SIGUSR2 it writes the worst that it saw since the last one.
const cpuMs = (): number => {
  const { user, system } = process.threadCpuUsage();
  return (user + system) / 1000;
};
const nothing = () => ({ pause: 0, itsCpu: 0, mostCpu: 0 });

let worst = nothing();
let last = { time: performance.now(), cpu: cpuMs() };

function tick(): void {
  const now = { time: performance.now(), cpu: cpuMs() };
  const [pause, cpu] = [now.time - last.time, now.cpu - last.cpu];
  if (pause > worst.pause) Object.assign(worst, { pause, itsCpu: cpu });
  worst.mostCpu = Math.max(worst.mostCpu, cpu);
  last = now;
}

setInterval(tick, 1).unref();

process.on('SIGUSR2', () => {
  tick();
  console.error(`pauses ${JSON.stringify(worst)}`);
  worst = nothing();
});
