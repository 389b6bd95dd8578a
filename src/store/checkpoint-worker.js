// A thread that copies SQLite's log into its file when asked, while the server goes on writing.
// It is JavaScript because stripping types would load a second compiler into this thread, which holds 20 MB.
import { fdatasyncSync, openSync } from 'node:fs';
import { DatabaseSync } from 'node:sqlite';
import { parentPort, workerData } from 'node:worker_threads';

/** A pass copies all but what the server writes meanwhile, so each leaves less for the server's own thread. */
const PASSES = 3;

// Never closed: closing any descriptor of a file drops all of the process's locks on it, SQLite's included.
const descriptor = openSync(workerData, 'r+');

parentPort?.on('message', () => {
  {
    using database = new DatabaseSync(workerData);
    for (let pass = 0; pass < PASSES; pass++) {
      database.exec('PRAGMA wal_checkpoint(PASSIVE)');
      // SQLite flushes the file only after the log's last page, and so would leave all of that to the server's thread.
      fdatasyncSync(descriptor);
    }
  }
  parentPort?.postMessage('done');
});
