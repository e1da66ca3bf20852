from websockets.sync.client import connect


def open_socket(server, path="/probe/socket", **options):
    options.setdefault("origin", server.url)
    return connect(server.url.replace("http", "ws") + path, proxy=None, **options)
