"""Where pictures come from: webcams, streams, videos, ribbon cameras and photographs."""
