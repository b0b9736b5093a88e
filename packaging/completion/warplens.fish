for option in (warplens --help | string match --regex --groups-only ' --([a-z-]+)')
    complete --command warplens --long-option $option
end
