// The protocol between the page and its workers, with message channels in the place of workers.
import { expect, test } from "@playwright/test";
import { Connection, serve } from "../../web/work.js";

const bytes = (...numbers) => Uint8Array.of(...numbers);

// Serves jobs that take as many steps as their question's first byte, and answer with its second.
async function connect() {
  const log = { asked: [], freed: [], ended: 0 };
  const open = () => {
    const { port1, port2 } = new MessageChannel();
    serve(port2, ([steps, answer]) => {
      let done = 0;
      log.asked.push(answer);
      return {
        step: () => (++done < steps ? undefined : bytes(answer)),
        get progress() {
          return done / steps;
        },
        free: () => log.freed.push(answer),
      };
    });
    log.port = port2;
    return port1;
  };
  const end = (port) => {
    log.ended++;
    port.close();
  };
  return { log, connection: await new Connection(open, end, true).ready };
}

test("jobs take turns, and tell of their progress", async () => {
  const { connection } = await connect();
  const [progress, order] = [[], []];
  const requests = [connection.ask(bytes(4, 1), (share) => progress.push(share)), connection.ask(bytes(1, 2))];
  await Promise.all(requests.map(({ answer }) => answer.then(([own]) => order.push(own))));
  expect({ progress, order }).toEqual({ progress: [0.25, 0.5, 0.75], order: [2, 1] });
  connection.close();
});

test("a cancelled job is dropped, and the worker goes on", async () => {
  const { connection, log } = await connect();
  const request = connection.ask(bytes(255, 1), () => request.cancel());
  expect(await request.answer).toBeUndefined();
  expect(await connection.ask(bytes(2, 2)).answer).toEqual(bytes(2));
  expect([log.freed, log.ended]).toEqual([[1, 2], 0]);
  connection.close();
});

test("a worker that is stuck in a cancelled step is replaced, set up again, and asked what still waits", async () => {
  const { connection, log } = await connect();
  await connection.setUp(bytes(1, 7));
  connection.ask(bytes(255, 1)).cancel();
  const waiting = connection.ask(bytes(30, 2));
  log.port.postMessage({ id: 2, progress: 0.1, isInStep: true });
  expect(await waiting.answer).toEqual(bytes(2));
  expect([log.ended, log.asked.slice(-2)]).toEqual([1, [7, 2]]);
  connection.close();
});

test("a closed connection gives no answer", async () => {
  const { connection } = await connect();
  const waiting = connection.ask(bytes(255, 1));
  connection.close();
  expect([await waiting.answer, await connection.ask(bytes(1, 1)).answer]).toEqual([undefined, undefined]);
});
