// A real nginx on loopback, which puts HTTPS and a path before the guests' port.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import * as net from "node:net";
import * as os from "node:os";
import * as path from "node:path";

import { CACHE } from "../../scripts/codeServer.mjs";
import { expect, needs } from "./fixtures";

async function freePort(): Promise<number> {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as net.AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** The `location` is the one that docs/friends.md gives. */
export async function proxy(folder: string, guests: string) {
  const inside = (file: string) => path.join(CACHE, "nginx", file);
  needs(fs.existsSync(inside(".installed")), "node scripts/installTestPrograms.mjs");
  const [port, at] = [await freePort(), (name: string) => path.join(folder, name)];
  fs.mkdirSync(folder, { recursive: true });
  const certificate = "req -x509 -newkey rsa:2048 -nodes -subj /CN=go.example.com".split(" ");
  execFileSync(inside("bin/openssl"), [...certificate, "-keyout", at("key"), "-out", at("cert")], {
    stdio: "ignore",
  });
  const location = /^```nginx\n([^`]+)/m.exec(fs.readFileSync("docs/friends.md", "utf8"))![1]!;
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  fs.writeFileSync(
    at("nginx.conf"),
    `daemon off; master_process off; user ${os.userInfo().username}; pid ${at("pid")}; events {}
    http {
      access_log ${at("access.log")};
      ${scratch.map((name) => `${name}_temp_path ${at(name)};`).join(" ")}
      server {
        listen 127.0.0.1:${port} ssl; ssl_certificate ${at("cert")}; ssl_certificate_key ${at("key")};
        ${location.replace("127.0.0.1:7411", guests)}
      }
    }`,
  );
  const nginx = spawn(inside("sbin/nginx"), ["-c", at("nginx.conf"), "-e", "stderr"], {
    stdio: "inherit",
  });
  await expect.poll(() => fs.existsSync(at("pid"))).toBe(true);
  return {
    url: `https://go.example.com:${port}/go/`,
    log: () => fs.readFileSync(at("access.log"), "utf8"),
    stop: () => nginx.kill(),
  };
}
