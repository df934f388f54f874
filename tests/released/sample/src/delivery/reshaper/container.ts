import { Container } from "@cloudflare/containers";

/** One per tenant, so that a filter only ever shares a machine with its author's own data. */
export class Reshaper extends Container<DeliveryEnv> {
  defaultPort = 8080;
  sleepAfter = "10m";
  enableInternet = false;
}
