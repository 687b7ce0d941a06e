// replay-picture.js PAGE PICTURE: takes the screenshot of a replay that the manual shows.
import { test } from "node:test";
import { openPage } from "./support.js";

test("the replay's picture", async (context) => {
  const page = await openPage(context, process.argv[2], { viewport: { width: 990, height: 745 } });
  await page.locator("#chart[aria-busy=false]").waitFor();
  await page.click("#play");
  await page.locator("#time").fill("6500");
  await page.screenshot({ path: process.argv[3] });
});
