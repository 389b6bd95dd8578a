import type { Locator, Page } from '@playwright/test';

/** Drags a finger 200 px upwards from the middle of `target`, and resolves when the page has drawn the result. */
export async function swipe(page: Page, target: Locator): Promise<void> {
  const box = await target.boundingBox();
  const [x, y] = [box.x + box.width / 2, box.y + Math.min(box.height / 2, 300)];
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x, y }] });
  for (let moved = 40; moved <= 200; moved += 40)
    await devtools.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [{ x, y: y - moved }] });
  await nextFrames(page);
  // Cancelled rather than lifted, so that no fling runs on into the next step.
  await devtools.send('Input.dispatchTouchEvent', { type: 'touchCancel', touchPoints: [] });
  await nextFrames(page);
}

function nextFrames(page: Page): Promise<unknown> {
  return page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
}
