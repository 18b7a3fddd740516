<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Visibility;

use MediaWiki\Block\AbstractBlock;
use MediaWiki\Page\PageStore;

class UserPages {

	/** @return int[] The pages whose titles start with the name that the block hides, if it hides one */
	public static function hiddenBy( AbstractBlock $block, PageStore $pages ): array {
		$pageIds = [];
		foreach ( $block->getHideName() ? [ NS_USER, NS_USER_TALK ] : [] as $namespace ) {
			$pageIds = array_merge( $pageIds, $pages->newSelectQueryBuilder()
				->whereTitlePrefix( $namespace, strtr( $block->getTargetName(), ' ', '_' ) )
				->caller( __METHOD__ )->fetchPageIds() );
		}
		return $pageIds;
	}
}
