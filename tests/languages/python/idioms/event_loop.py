import asyncio
async def main():
    print(await asyncio.to_thread(input))
asyncio.run(main())
