// A plain static host, with no rewrites and no headers of ours: node serve.mjs FOLDER PORT
import { createServer } from "node:http";
import sirv from "sirv";

const [folder, port] = process.argv.slice(2);
createServer(sirv(folder, { dev: true })).listen(Number(port), "127.0.0.1");
